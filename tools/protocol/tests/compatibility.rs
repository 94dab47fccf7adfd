//! The JSON that released versions of `testkit` read and write.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spec_protocol::{Progress, Request, Survey};

fn round_trip<T: Serialize + DeserializeOwned>(json: &Value) -> Value {
    serde_json::to_value(T::deserialize(json).unwrap()).unwrap()
}

#[test]
fn replies_keep_their_released_form() {
    let progress = json!({"passed": 3, "part": "Checker", "input": "1\n", "expected": "", "outcome": "Passed"});
    assert_eq!(round_trip::<Progress>(&progress), progress);

    let survey = json!({"Cases": [{
        "case": {"name": "largest", "input": "1.in", "expected": null, "rival": "1.ans"},
        "solution": {"Ok": {"secs": 0, "nanos": 5}},
        "reference": {"Err": {"Ended": "MemoryLimit"}},
    }]});
    assert_eq!(round_trip::<Survey>(&survey), survey);
}

#[test]
fn requests_keep_their_released_fields() {
    let question = json!({
        "part": "Reference", "input": "a", "output": "b", "repeat_for": {"secs": 0, "nanos": 0},
    });
    let answer = json!({"Answer": {"question": question, "journal": "c"}});
    assert_eq!(round_trip::<Request>(&answer), answer);

    let mut stress = json!({"Stress": {
        "seed": 1, "search": {"ShorterThan": 9}, "step": "a", "result": "b", "cache": "c",
    }});
    let written = round_trip::<Request>(&stress);
    stress["Stress"]["program"] = Value::Null;
    stress["Stress"]["checker"] = Value::Null;
    assert_eq!(written, stress);
}
