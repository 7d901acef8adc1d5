//! The hint command and its pictures.
