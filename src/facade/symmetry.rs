//! Symmetries and canonical forms.
