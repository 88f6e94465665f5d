//! The pathdata layer.
