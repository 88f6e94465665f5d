//! The ray index.
