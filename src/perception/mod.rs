//! The perception layer.
