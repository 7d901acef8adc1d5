//! Flags that every command shares.
