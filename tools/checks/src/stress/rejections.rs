//! Counts the inputs that the validator has kept from the solution.

/// One input that the validator has rejected.
#[derive(Clone)]
pub struct Rejection {
    pub input: Vec<u8>,
    pub message: String,
}

#[derive(Clone, Default)]
pub struct Rejections {
    pub count: u64,
    /// It serves as the example, since it is the easiest to read.
    pub shortest: Option<Rejection>,
    pub longest_bytes: usize,
}

impl Rejections {
    pub(super) fn add(&mut self, rejection: Rejection) {
        let bytes = rejection.input.len();
        self.count += 1;
        self.longest_bytes = self.longest_bytes.max(bytes);
        if self.shortest.as_ref().is_none_or(|shortest| bytes < shortest.input.len()) {
            self.shortest = Some(rejection);
        }
    }
}
