//! Answers the requests of record.py with the rand crate, whose own `shuffle` draws `u32`s and not `usize`s.
use rand::{rngs::StdRng, Rng, SeedableRng};

fn main() {
    let pin = include_str!("Cargo.toml").split("rand = \"=").nth(1).unwrap();
    println!("Rust rand {}", pin.split('"').next().unwrap());
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let request: Vec<&str> = line.split(' ').collect();
        let mut random = StdRng::seed_from_u64(request[1].parse::<i64>().unwrap() as u64);
        let numbers: Vec<usize> = request[2..].iter().map(|text| text.parse().unwrap()).collect();
        let result: Vec<usize> = if request[0] == "draws" {
            numbers.iter().map(|&bound| random.gen_range(0..bound)).collect()
        } else {
            let mut items: Vec<usize> = (0..numbers[0]).collect();
            for i in (1..items.len()).rev() {
                items.swap(i, random.gen_range(0..=i));
            }
            items
        };
        println!("{result:?}");
    }
}
