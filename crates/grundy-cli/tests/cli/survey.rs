//! Surveys: their results, and their files after a kill, a retry or a merge.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run::*;

fn parsed(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn into(path: &Path, line: &str) -> (Value, String) {
    let tally = json(&format!("survey {line} -o '{}'", path.display()));
    (tally, fs::read_to_string(path).unwrap())
}

#[test]
fn each_game_has_the_period_that_pattern_gives() {
    let records = parsed(&text("survey subtract 2 5"));
    assert_eq!(records.len(), 10);
    for record in records {
        let best = &json(&format!("pattern {}", record["game"].as_str().unwrap()))["findings"][0];
        assert!(
            ["basis", "period", "preperiod"].iter().all(|field| record[field] == best[field]),
            "{record}"
        );
    }
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, line) =
        (folder.path().join("results"), "'param 步; n -> n - t for t in {1, 步}' 步=2..5");
    let (_, whole) = into(&path, line);
    let first = whole.find('\n').unwrap();
    for cut in
        (0..whole.len()).step_by(37).chain([3, first, first + 1, whole.rfind('步').unwrap() + 1])
    {
        fs::write(&path, &whole.as_bytes()[..cut]).unwrap();
        let (tally, resumed) = into(&path, line);
        assert_eq!(resumed, whole, "{cut}");
        assert_eq!(
            tally["skipped"],
            whole.match_indices('\n').filter(|(end, _)| *end <= cut).count()
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_kill_during_retries_loses_and_doubles_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, fresh) = (folder.path().join("results"), folder.path().join("fresh"));
    let (before, small) = into(&path, "octal 2 --heaps 100");
    let mut child =
        command(&format!("survey octal 2 --heaps 10^7 --threads 1 -o '{}'", path.display()))
            .spawn()
            .unwrap();
    while fs::metadata(folder.path().join("results.journal")).map_or(0, |journal| journal.len())
        == 0
    {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    refuses(&format!("survey octal 2 -o '{}'", path.display()), 2, "another survey");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), small);
    let (after, resumed) = into(&path, "octal 2 --heaps 3000");
    assert!(
        after["proved"].as_u64() > before["proved"].as_u64()
            && after["skipped"].as_u64() > before["proved"].as_u64()
    );
    let periods = |text: &str| {
        Vec::from_iter(
            parsed(text)
                .iter()
                .map(|record| [&record["game"], &record["period"]].map(Value::clone)),
        )
    };
    assert_eq!(periods(&resumed), periods(&into(&fresh, "octal 2 --heaps 3000").1));
}

#[test]
fn shards_merge_to_the_whole_or_name_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, three, merged, whole] =
        ["1", "2", "3", "merged", "whole"].map(|name| folder.path().join(name));
    for (path, own) in [&one, &two, &three].into_iter().zip(1..) {
        into(path, &format!("octal 1 --heaps 500 --shard {own}/3"));
    }
    refuses(
        &format!(
            "survey merge '{}' '{}' -o '{}'",
            one.display(),
            three.display(),
            merged.display()
        ),
        3,
        "shards: 2/3\n",
    );
    assert_eq!(
        into(&merged, &format!("merge '{}'", two.display())).1,
        into(&whole, "octal 1 --heaps 500").1
    );
}

#[test]
fn a_failing_game_stops_no_other_and_changed_rules_are_done_again() {
    let folder = tempfile::tempdir().unwrap();
    let [list, rules, path] =
        ["list", "rules.game", "results"].map(|name| folder.path().join(name));
    fs::write(
        &list,
        format!(
            "\u{feff}kayles # pins\r\nsubtract:0\r\n\r\n\"subtract:1,2\"\r\n{}\r\n",
            rules.display()
        ),
    )
    .unwrap();
    for (most, period) in [(3, "4"), (4, "5")] {
        fs::write(&rules, format!("n -> n - k for k in 1..{most}")).unwrap();
        let records = parsed(&into(&path, &format!("list '{}'", list.display())).1);
        let periods: Vec<_> = records
            .iter()
            .map(|record| record["period"].as_str().or(record["status"].as_str()))
            .collect();
        assert_eq!(periods, ["12", "failed", "3", period].map(Some));
    }
}

#[test]
fn a_file_that_is_not_a_surveys_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (content, cause) in [("my notes", "line 1"), ("{\"format\":2}\n", "format 2")] {
        let path = folder.path().join("other");
        fs::write(&path, content).unwrap();
        refuses(&format!("survey octal 1 -o '{}'", path.display()), 2, cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
    refuses("survey subtract 50 100", 2, "1,000,000");
}

#[test]
fn format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, stored) = (folder.path().join("results"), include_str!("survey-1.jsonl"));
    fs::write(&path, stored).unwrap();
    let (tally, reopened) = into(&path, "octal 1 --heaps 100");
    assert_eq!((parsed(&reopened), &tally["skipped"]), (parsed(stored), &tally["games"]));
}
