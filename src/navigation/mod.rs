//! The navigation layer.
