use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::Desk;

#[test]
fn replies_stay_aligned_and_never_come_from_an_old_maze() {
    let lines = r"sum 0 1 0 5\r\n\nsum 0 1\nmux 0 0 0 0\nmax 0 0 0 0 light 0 0 light 0 0\nload no.txt\nsum 0 1 0 5\nload maze.txt\nsteps 0 0 1 0 powers 1 light 1 0\nnew\nsum 0 0 0 0";
    let (status, out, err) = Desk::new().run(&format!("printf '{lines}' | fear batch maze.txt"));
    let replies: Vec<_> = out.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(replies, ["314", "error", "error", "error", "error", "-1", "error"]);
    assert!(status == 2 && err.contains("no.txt"));
}

#[test]
fn a_bad_maze_or_an_overlong_line_is_an_error() {
    let desk = Desk::new();
    desk.check("fear batch - < maze.txt", 2, "", "must be a file");
    desk.check("echo load no.txt | fear batch", 2, "", "no.txt");
    desk.check(
        "(head -c 99999 /dev/zero; echo; echo sum 0 1 0 5) | fear batch maze.txt",
        2,
        "65536 bytes\n314\n",
        "",
    );
}

#[test]
fn a_caller_that_waits_is_answered_line_by_line() {
    let desk = Desk::new();
    let mut child = desk
        .shell("fear batch maze.txt")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, reply) in
        [("sum 0 1 0 5\n", "314"), ("max 0 1 0 5\nsteps 0", "109"), (" 1 0 5\n", "4")]
    {
        child.stdin.as_mut().unwrap().write_all(sent.as_bytes()).unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn many_threads_answer_in_order() {
    let desk = Desk::new();
    let queries: String = (0..1000).map(|col| format!("sum 0 0 0 {col}\n")).collect();
    std::fs::write(desk.0.path().join("queries"), queries).unwrap();
    let (_, out, _) = desk.run(
        "fear gen open --cols 1000 -o row.txt && RAYON_NUM_THREADS=4 fear batch row.txt < queries",
    );
    assert!(out.lines().eq((0..1000).map(|fear| fear.to_string())));
}

#[test]
fn a_bad_line_shows_in_the_status_even_if_the_pipe_has_closed() {
    for (first, status) in [("oops", "status 2"), ("new", "status 0")] {
        let lines = format!("echo {first}; echo load maze.txt; yes sum 0 1 0 5");
        let script = format!("({lines}) 2>&- | (fear batch; echo status $? >&2) | head -n 2");
        Desk::new().check(&script, 0, "314", status);
    }
}
