//! The bake layer.
