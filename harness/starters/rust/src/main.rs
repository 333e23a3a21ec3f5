//! Connects the library to the harness: one JSON request per line in, one reply per line out.
//! Stdout is for replies, so log with `eprintln!`.

mod evaluation;

use std::{io, panic};

use evaluation::{accuracy, k_fold, mse, shuffle, InvalidInput, Result, Split};
use serde_json::{json, Value};

type Operation = fn(Args) -> Result<Value>;

/// To add an operation, write its function in evaluation.rs and give it a line here.
#[rustfmt::skip]
const OPERATIONS: &[(&str, Operation)] = &[
    ("shuffle", |a| Ok(shuffle(a.count("n")?, a.seed()).into())),
    ("k_fold", |a| k_fold(a.count("n")?, a.count("k")?, a.seed()).map(splits)),
    ("accuracy", |a| accuracy(&a.labels("actual"), &a.labels("predicted")).map(number)),
    ("mse", |a| mse(&a.numbers("actual"), &a.numbers("predicted")).map(number)),
];

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        println!("{}", answer(&serde_json::from_str(&line?)?));
    }
    Ok(())
}

fn answer(request: &Value) -> Value {
    let id = &request["id"];
    match panic::catch_unwind(|| run(&request["op"], Args(&request["args"]))) {
        Ok(Ok(result)) => json!({"id": id, "result": result}),
        Ok(Err(InvalidInput(reason))) => json!({"id": id, "rejected": reason}),
        Err(fault) => {
            let formatted = fault.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(fault.downcast_ref::<&str>().copied());
            json!({"id": id, "error": message.unwrap_or("panicked")})
        }
    }
}

fn run(op: &Value, args: Args) -> Result<Value> {
    if op == "hello" {
        let names: Vec<_> = OPERATIONS.iter().map(|(name, _)| name).collect();
        return Ok(
            json!({"protocol": 1, "name": "rust", "operations": names, "generators": ["java"]}),
        );
    }
    let found = OPERATIONS.iter().find(|(name, _)| op == name);
    let (_, operation) = found.expect("a listed operation");
    operation(args)
}

/// A request's arguments. The methods panic on one that is missing or of another type.
struct Args<'a>(&'a Value);

impl Args<'_> {
    fn count(&self, name: &str) -> Result<usize> {
        let value = self.0[name].as_i64().expect("an integer");
        usize::try_from(value).map_err(|_| InvalidInput("a count is negative"))
    }

    fn seed(&self) -> i64 {
        let text = self.0["seed"].as_str().expect("a string");
        text.parse().expect("a 64-bit seed")
    }

    fn labels(&self, name: &str) -> Vec<&str> {
        self.list(name)
            .map(|item| item.as_str().expect("a label"))
            .collect()
    }

    /// Also reads "NaN", "Infinity" and "-Infinity", which JSON can only carry as strings.
    fn numbers(&self, name: &str) -> Vec<f64> {
        self.list(name)
            .map(|item| item.as_f64().or_else(|| item.as_str()?.parse().ok()))
            .map(|value| value.expect("a number"))
            .collect()
    }

    fn list(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.0[name].as_array().expect("a list").iter()
    }
}

/// Spells a number that is not finite as a string; `json!` would write null.
fn number(value: f64) -> Value {
    match value {
        f64::INFINITY => json!("Infinity"),
        f64::NEG_INFINITY => json!("-Infinity"),
        _ if value.is_nan() => json!("NaN"),
        _ => json!(value),
    }
}

fn splits(splits: Vec<Split>) -> Value {
    splits
        .iter()
        .map(|split| json!({"train": split.train, "test": split.test}))
        .collect()
}
