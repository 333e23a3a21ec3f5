//! The code under test. It knows nothing of the harness.

/// The caller's mistake, as opposed to a fault of the library.
#[derive(Debug)]
pub struct InvalidInput(pub &'static str);

pub type Result<T> = std::result::Result<T, InvalidInput>;

pub struct Split {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

/// 0..n in the order that Java's `Collections.shuffle` gives.
pub fn shuffle(n: usize, seed: i64) -> Vec<usize> {
    let mut random = JavaRandom::new(seed);
    let mut order: Vec<usize> = (0..n).collect();
    for i in (1..n).rev() {
        order.swap(i, random.next_int(i as u64 + 1) as usize);
    }
    order
}

/// Test rows are consecutive slices of the shuffled order; the first n mod k have one row more.
pub fn k_fold(n: usize, k: usize, seed: i64) -> Result<Vec<Split>> {
    if k < 2 || k > n {
        return Err(InvalidInput("k must be from 2 to n"));
    }
    let order = shuffle(n, seed);
    let start = |fold: usize| fold * (n / k) + fold.min(n % k);
    let split = |fold| Split {
        train: [&order[..start(fold)], &order[start(fold + 1)..]].concat(),
        test: order[start(fold)..start(fold + 1)].to_vec(),
    };
    Ok((0..k).map(split).collect())
}

pub fn accuracy(actual: &[&str], predicted: &[&str]) -> Result<f64> {
    let hits = paired(actual, predicted)?.filter(|(a, p)| a == p).count();
    Ok(hits as f64 / actual.len() as f64)
}

pub fn mse(actual: &[f64], predicted: &[f64]) -> Result<f64> {
    if !actual.iter().chain(predicted).all(|x| x.is_finite()) {
        return Err(InvalidInput("a value is not finite"));
    }
    let squares = paired(actual, predicted)?.map(|(a, p)| (a - p).powi(2));
    Ok(squares.sum::<f64>() / actual.len() as f64)
}

fn paired<'a, T>(first: &'a [T], second: &'a [T]) -> Result<impl Iterator<Item = (&'a T, &'a T)>> {
    if first.len() != second.len() {
        return Err(InvalidInput("lengths differ"));
    }
    if first.is_empty() {
        return Err(InvalidInput("there are no rows"));
    }
    Ok(first.iter().zip(second))
}

/// `java.util.Random`.
struct JavaRandom {
    state: u64,
}

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5DEECE66D;
    const MASK: u64 = (1 << 48) - 1;

    fn new(seed: i64) -> Self {
        let state = (seed as u64 ^ Self::MULTIPLIER) & Self::MASK;
        Self { state }
    }

    /// A uniform draw from `0..bound`.
    fn next_int(&mut self, bound: u64) -> u64 {
        if bound.is_power_of_two() {
            return (bound * self.next_31_bits()) >> 31;
        }
        loop {
            let bits = self.next_31_bits();
            let value = bits % bound;
            if bits - value + bound - 1 < 1 << 31 {
                return value;
            }
        }
    }

    fn next_31_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) & Self::MASK;
        self.state >> 17
    }
}
