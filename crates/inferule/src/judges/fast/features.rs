//! Named numbers about two predicates, which serve for either direction. An unknown one is NaN.

pub(crate) struct Features {
    /// The same whichever predicate is the premise.
    pub shared: Vec<(&'static str, f32)>,
    /// For the first predicate, and for the second.
    pub sided: Vec<(&'static str, [f32; 2])>,
}

impl Default for Features {
    fn default() -> Self {
        Features { shared: Vec::with_capacity(32), sided: Vec::with_capacity(32) }
    }
}

impl Features {
    pub fn shared(&mut self, name: &'static str, value: impl Into<f32>) {
        self.shared.push((name, value.into()));
    }

    pub fn sided(&mut self, name: &'static str, values: [impl Into<f32>; 2]) {
        self.sided.push((name, values.map(Into::into)));
    }

    /// What the trees see with one side as the premise: the shared values, and of each other the
    /// premise's, the hypothesis's and their difference.
    pub fn row(&self, premise: usize) -> Vec<f32> {
        let sided = self.sided.iter().flat_map(|(_, values)| {
            let (own, other) = (values[premise], values[1 - premise]);
            [own, other, own - other]
        });
        self.shared.iter().map(|&(_, value)| value).chain(sided).collect()
    }
}
