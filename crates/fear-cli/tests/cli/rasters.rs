//! Fractions, arrays and pictures in, and rasters out.

use crate::Desk;

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 500.5\nyllcorner 40\ncellsize 30\n";

fn desk() -> Desk {
    let desk = Desk::new();
    let grid = format!("{HEADER}NODATA_value 99\n1.5 0.25 2\n3 99 0.5\n");
    std::fs::write(desk.0.path().join("in.asc"), grid).unwrap();
    desk
}

#[test]
fn every_rule_and_option_counts_fractions_in_the_files_own_terms() {
    let desk = desk();
    for engine in ["grid", "graph"] {
        for (arguments, fear) in [
            ("", "2.75"),
            ("--scale 4", "2.75"),
            ("--scale 2", "3"),
            ("--mean", "3.25"),
            ("--rule steps", "3"),
            ("--rule peak", "2"),
            ("--rule max --powers 1", "1.25"),
            ("--rule min", "0"),
            ("--powers 1", "1.75"),
            ("--light 0,1", "1.5"),
            ("--limit 2.75", "2.75"),
            ("--limit 2.749999", "null"),
            ("--tile 2=7", "7.75"),
            ("--tile 2=floor", "1.75"),
        ] {
            let (_, out, _) =
                desk.run(&format!("fear solve in.asc {arguments} --engine {engine} --json"));
            assert!(out.starts_with(&format!(r#"{{"fear": {fear},"#)), "{arguments}: {out}");
        }
    }
    for engine in ["index", "grid", "graph"] {
        let batch =
            format!(r"printf 'sum 0 0 1 2\nsteps 0 0 1 2\n' | fear batch in.asc --engine {engine}");
        desk.check(&batch, 0, "2.75\n3\n", "cost grid");
    }
    desk.check(
        "fear solve in.asc --trace --mean",
        0,
        "cost 0.25   0 + (0.25 + 1.5) / 2 = 0.875",
        "cost grid",
    );
}

#[test]
fn what_a_scale_does_to_the_costs_is_said() {
    let desk = desk();
    desk.check(
        "fear solve in.asc --scale 2",
        0,
        "fear 3",
        "rounded by up to 2.5e-1, to steps of 0.5",
    );
    desk.check(
        "fear solve in.asc --scale 1",
        2,
        "",
        "room 0,1: found the cost 0.25, which rounds to 0",
    );
    desk.check(
        "fear solve in.asc --scale 4000000000",
        2,
        "",
        "room 1,0: found the cost 3.0, which is over",
    );
    desk.check("fear solve in.asc --scale -10", 2, "", "never 0 or negative");
    desk.check("fear solve maze.txt --scale 10", 0, "fear", "--scale does nothing");
}

#[test]
fn a_field_is_written_in_each_format() {
    let desk = desk();
    let grid = format!("{HEADER}NODATA_value -1e99\n0 0.25 2.25\n3 -1e99 2.75\n");
    desk.check("fear field in.asc -o out.asc && cat out.asc", 0, &grid, "cost grid");
    desk.check("fear field in.asc -o out.asc", 2, "", "exists already");
    desk.check(
        "fear field in.asc -o o.csv && fear field in.asc --csv | cmp - o.csv",
        0,
        "",
        "cost grid",
    );
    desk.check(
        "fear field in.asc -o out.NPY && fear solve out.NPY --json",
        0,
        r#""fear": 5.25"#,
        "2 x 3",
    );
    desk.check("fear field maze.txt -o maze.asc", 0, "", "no georeference");
    for (arguments, cause) in
        [("x.tif", "cannot tell"), ("x.npy --csv", "another"), ("x.npy --counts", "no raster")]
    {
        desk.check(&format!("fear field in.asc -o {arguments}"), 2, "", cause);
    }
}

#[test]
fn a_field_to_goals_counts_the_goals_tile_and_hides_solid_ones() {
    let desk = desk();
    let field = "fear field in.asc --to 0,0";
    desk.check(&format!("{field} --json"), 0, "[[0,1.5,1.75],[1.5,null,3.75]]", ", to 0,0");
    desk.check(&format!("{field} --counts --csv"), 0, "1.5,2\n1.75,1\n3.75,1\n", "cost grid");
    desk.check(&format!("{field} --rule max"), 2, "", "additive");
    desk.check(&format!("{field} --engine graph"), 2, "", "only --engine grid");
    desk.check(&format!("{field} --from 0,1"), 2, "", "cannot be used with");
}

#[test]
fn rooms_come_from_a_file_and_sources_are_numbered_in_its_order() {
    let desk = desk();
    for list in [r"1,2\n0,0\n", r"row;col\r\n1;2\r\n0;0\r\n", r"1.0e+00 2.0e+00\n0 0"] {
        for (flag, numbers) in [("from", "1 1 0\n1 -1e99 0\n"), ("to", "1 1 0\n1 -1e99 0\n")] {
            let field = format!("fear field in.asc --{flag}-file list --sources -o s.asc --force");
            desk.check(
                &format!("printf '{list}' > list; {field} && cat s.asc"),
                0,
                numbers,
                "cost grid",
            );
        }
    }
    for (list, cause) in
        [("0,1,2", "3 column(s)"), ("0,-1", "negative"), ("0,9", "outside"), ("", "list of rooms")]
    {
        desk.check(
            &format!("echo {list} > list; fear field in.asc --from-file list"),
            2,
            "",
            cause,
        );
    }
}

#[test]
fn a_picture_is_solved_and_drawn_and_other_images_are_named() {
    let desk = desk();
    desk.check(r"printf 'P2 3 3 9  0 9 0  0 7 0  0 9 0\n' > gap.pgm", 0, "", "");
    desk.check("fear solve gap.pgm", 2, "", "add --tile 7=solid");
    desk.check("fear solve gap.pgm --tile 7=floor", 0, "route 0,1 1,1 2,1", "dark is solid");
    desk.check("fear solve - --tile 7=solid < gap.pgm", 1, "no route", "dark 7 are solid");
    desk.check("fear draw gap.pgm --tile 7=floor -o -", 0, "route, fear 2", "tile map");
    desk.check(
        r"printf 'II*\0' > 'a b.tif'; fear solve 'a b.tif'",
        2,
        "",
        "gdal_translate -of AAIGrid",
    );
    desk.check(r"printf '\377\330\377\0' | fear solve -", 2, "", "cut short");
    desk.check(
        r"printf 'P1 3 3  0 0 0  0 1 0  0 0 0\n' > open.pbm; fear solve open.pbm",
        2,
        "",
        "--from",
    );
    desk.check("fear solve open.pbm --from 0,0 --to 1,1", 2, "", "add --solid light");
    desk.check("echo sum 0 0 1 1 | fear batch open.pbm", 2, "add --solid light", "tile map");
    desk.check("echo sum 0 0 1 1 | fear batch open.pbm --solid dark", 0, "null", "tile map");
    desk.check("fear draw open.pbm --no-route -o -", 0, "<svg", "tile map");
}

#[test]
fn a_tiny_fear_is_never_shown_as_0() {
    let desk = Desk::new();
    let tiny = r"printf '1e-7,2e-7\n5e-7,2e-7\n' | fear";
    desk.check(&format!("{tiny} solve -"), 0, "fear 0.0000004\n", "cost grid");
    desk.check(&format!("{tiny} draw - --field -o -"), 0, ">0.0000004<", "cost grid");
}
