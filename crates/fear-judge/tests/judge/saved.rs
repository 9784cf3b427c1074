//! Saved cases stay readable.

use fear_judge::{Case, JudgeError};

/// Users have files like this one. Never change it; add another for a new version.
const VERSION_1: &str = r########"{
  "version": 1,
  "history": [
    { "new": true, "maze": ["#######", "# ! ! #", "#######"], "calls": ["max 0 0 0 1 light 0 2"] },
    { "new": false, "maze": ["#####", "# a #", "#####"], "calls": ["max 0 0 0 0", "sum 0 0 0 1"] }
  ]
}"########;

#[test]
fn version_1_opens_whole() {
    let case = Case::from_json(VERSION_1).unwrap();
    let shape: Vec<_> =
        case.history().map(|(new, maze, calls)| (new, maze.cols(), calls.len())).collect();
    assert_eq!(shape, [(true, 3, 1), (false, 2, 2)]);
    assert_eq!(case.call().to_java(), "pathSearch(0, 0, 0, 1)");
    assert_eq!(case.answer().fear(), Some(97));
    assert_eq!(Case::from_json(&case.to_json()).unwrap(), case);
}

#[test]
fn damaged_cases_are_errors() {
    for (from, to) in [
        (": 1", ": 2"),
        ("sum 0 0 0 1", "sum 0 0 0 2"),
        ("sum", "min"),
        ("light 0 2", "light 0 1"),
        ("# a #", "# a"),
        ("]\n}", ""),
    ] {
        assert!(
            matches!(Case::from_json(&VERSION_1.replace(from, to)), Err(JudgeError::BadCase(_))),
            "{to}"
        );
    }
    assert!(Case::from_json(r#"{"version": 1, "history": []}"#).is_err());
}
