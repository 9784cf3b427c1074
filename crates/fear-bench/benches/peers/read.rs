//! Each format's reader, guess included, on a million and on ten million rooms.

use criterion::Criterion;
use fear_bench::plan::SIDES;
use fear_testkit::samples;
use maze_io::MapReader;
use maze_model::Maze;

use crate::Timer;

pub(crate) fn run(criterion: &mut Criterion) {
    for side in &SIDES[1..] {
        for (name, text, map) in samples::every_format(*side).unwrap() {
            let timer = &mut Timer::new(criterion, name);
            assert!(MapReader::new().read(text.as_bytes()).unwrap().map == map, "{name}");
            timer.time(&format!("read-{side}"), || MapReader::new().read(text.as_bytes()));
            if name == "walls" {
                timer.time(&format!("course-{side}"), || Maze::read(text.as_bytes()));
            }
        }
    }
}
