//! What a problem's spec is written with.
