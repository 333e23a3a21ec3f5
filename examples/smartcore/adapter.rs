//! smartcore as a port. Its answers pass through as they are: `Failed` is a rejection, and a panic is an error.
//! Splits are left out: smartcore shuffles with a generator that the protocol has no name for.
use serde_json::{json, Value};
use smartcore::error::Failed;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linear::linear_regression::LinearRegression;
use smartcore::metrics;
use smartcore::tree::decision_tree_classifier::{
    DecisionTreeClassifier, DecisionTreeClassifierParameters,
};
use std::collections::BTreeSet;

type Operation = fn(&Value) -> Result<Value, Failed>;
type Measure = fn(&Vec<f64>, &Vec<f64>) -> f64;

const OPERATIONS: &[(&str, Operation)] = &[
    ("accuracy", accuracy),
    ("precision", |args| on_label(args, metrics::precision)),
    ("recall", |args| on_label(args, metrics::recall)),
    ("f1", |args| on_label(args, |a, p| metrics::f1(a, p, 1.0))),
    ("f_beta", f_beta),
    ("roc_auc", roc_auc),
    ("mse", |args| on_numbers(args, metrics::mean_squared_error)),
    ("mae", |args| on_numbers(args, metrics::mean_absolute_error)),
    ("r2", |args| on_numbers(args, metrics::r2)),
    ("tree_predict", tree_predict),
    ("linear_predict", linear_predict),
];

fn accuracy(args: &Value) -> Result<Value, Failed> {
    let (actual, predicted) = (labels(&args["actual"]), labels(&args["predicted"]));
    let known = sorted(&[&actual[..], &predicted[..]].concat());
    let (actual, predicted) = (codes(&actual, &known), codes(&predicted, &known));
    Ok(spelled(metrics::accuracy(&actual, &predicted)))
}

fn on_label(args: &Value, measure: impl Fn(&Vec<f64>, &Vec<f64>) -> f64) -> Result<Value, Failed> {
    let (actual, predicted) = (flags(args, "actual"), flags(args, "predicted"));
    Ok(spelled(measure(&actual, &predicted)))
}

fn f_beta(args: &Value) -> Result<Value, Failed> {
    on_label(args, |a, p| metrics::f1(a, p, number(&args["beta"])))
}

fn roc_auc(args: &Value) -> Result<Value, Failed> {
    let (actual, scores) = (flags(args, "actual"), numbers(&args["scores"]));
    Ok(spelled(metrics::roc_auc_score(&actual, &scores)))
}

fn on_numbers(args: &Value, measure: Measure) -> Result<Value, Failed> {
    let (actual, predicted) = (numbers(&args["actual"]), numbers(&args["predicted"]));
    Ok(spelled(measure(&actual, &predicted)))
}

fn tree_predict(args: &Value) -> Result<Value, Failed> {
    let y = labels(&args["y"]);
    let known = sorted(&y);
    let settings = DecisionTreeClassifierParameters {
        max_depth: serde_json::from_value(args["max_depth"].clone())
            .map_err(|_| Failed::input("max_depth is not a u16"))?,
        ..Default::default()
    };
    let tree = DecisionTreeClassifier::fit(&table(&args["x"])?, &codes(&y, &known), settings)?;
    let predicted = tree.predict(&table(&args["x_new"])?)?;
    Ok(predicted.iter().map(|&code| known[code]).collect())
}

fn linear_predict(args: &Value) -> Result<Value, Failed> {
    let (x, y) = (table(&args["x"])?, numbers(&args["y"]));
    let model = LinearRegression::fit(&x, &y, Default::default())?;
    let predicted = model.predict(&table(&args["x_new"])?)?;
    Ok(predicted.into_iter().map(spelled).collect())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn number(value: &Value) -> f64 {
    let parsed = || value.as_str()?.parse().ok();
    value.as_f64().or_else(parsed).unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    items(list).map(number).collect()
}

fn table(rows: &Value) -> Result<DenseMatrix<f64>, Failed> {
    DenseMatrix::from_2d_vec(&items(rows).map(numbers).collect())
}

fn labels(list: &Value) -> Vec<&str> {
    items(list).map(|label| label.as_str().unwrap()).collect()
}

fn sorted<'a>(labels: &[&'a str]) -> Vec<&'a str> {
    Vec::from_iter(BTreeSet::from_iter(labels.iter().copied()))
}

fn codes(labels: &[&str], known: &[&str]) -> Vec<usize> {
    let code = |label| known.binary_search(label).unwrap();
    labels.iter().map(code).collect()
}

/// 1 for the positive label and 0 for any other.
fn flags(args: &Value, column: &str) -> Vec<f64> {
    let flag = |label| f64::from(label == &args["positive"]);
    items(&args[column]).map(flag).collect()
}

fn spelled(number: f64) -> Value {
    if number.is_finite() {
        json!(number)
    } else {
        json!(number.to_string().replace("inf", "Infinity"))
    }
}

fn answer(op: &Value, args: &Value) -> Result<Value, Failed> {
    if op == "hello" {
        let names: Vec<_> = OPERATIONS.iter().map(|(name, _)| name).collect();
        return Ok(json!({"protocol": 1, "name": "smartcore", "operations": names}));
    }
    let (_, operation) = OPERATIONS.iter().find(|(name, _)| op == name).unwrap();
    operation(args)
}

fn main() {
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let id = &request["id"];
        let reply = match std::panic::catch_unwind(|| answer(&request["op"], &request["args"])) {
            Ok(Ok(result)) => json!({"id": id, "result": result}),
            Ok(Err(refusal)) => json!({"id": id, "rejected": refusal.to_string()}),
            Err(_) => json!({"id": id, "error": "panicked"}),
        };
        println!("{reply}");
    }
}
