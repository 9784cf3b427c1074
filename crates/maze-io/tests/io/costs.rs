//! Cost grids, with their headers and labels.

use crate::*;

const COSTS: &str = "10,35,32\n13,-1,160\n70000,5,2\n";
const ESRI: &str =
    "NCOLS 3\nnrows\t3\nxllcorner -1.5\nyllcorner 0\ncellsize 30\nNODATA_value 255\n";
const GRASS: &str = "north: 3\nsouth: 0\neast: 3\nwest: 0\nrows: 3\ncols:3\n";

fn labelled(header: &str, labels: [&str; 3]) -> String {
    let rows = labels.iter().zip(COSTS.lines()).map(|(label, row)| format!("{label},{row}\n"));
    format!("{header}\n{}", String::from_iter(rows))
}

#[test]
fn costs_in_every_style() {
    assert_eq!(tiles("", COSTS), "10,35,32 / 13,-1,160 / 70000,5,2");
    check_same(
        COSTS,
        &[
            COSTS.replace(',', "\t"),
            COSTS.replace(',', "    "),
            COSTS.replace(',', ", "),
            COSTS.replace(',', "|"),
            COSTS.replace("-1", "#"),
            COSTS.replace("-1", ""),
            COSTS.replace("-1", "NaN"),
            COSTS.replace("-1", "inf"),
            COSTS.replace("-1", "NA"),
            COSTS.replace("-1", "-9999.5").replace("70000", "7e4").replace("35", "35.0"),
            COSTS.replace(',', ";").replace("35", "35,0"),
            COSTS.replace('\n', ",\n"),
            COSTS.replacen('\n', ",\n", 2),
            COSTS.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
            COSTS.lines().map(|line| format!("  [{line}],\n")).collect(),
            format!("Heights,,\n,,\na,b,c\n{COSTS},,\n"),
            format!("3 3\n{COSTS}"),
            format!("# 3 3\n{}", COSTS.replace(',', " ")),
            format!("A,B,E\n{COSTS}"),
            format!("a,b,c\n{}", COSTS.replace('\n', ",\n")),
        ],
    );
    check_same("1911\n2#19\n", &["2 4\n1911\n2#19\n".into(), "1 9 1 1\n2 # 1 9\n".into()]);
    assert_eq!(tiles("", "NA 4 2\n3 5 6\n"), "-1,4,2 / 3,5,6");
}

#[test]
fn a_damaged_cost_grid_is_refused_where_it_is_damaged() {
    for slip in ["3x", "None", "#DIV/0!", "about 10"] {
        refused(COSTS.replace("10", slip), &["line 1, cell 1", slip]);
        refused(format!("{slip},2\n3,4\n5,6\n"), &["line 1,", slip]);
        refused(format!("1,2\n3,4\n{slip},6\n"), &["line 3,", slip]);
    }
    refused(COSTS.replace("160", "4294967296"), &["line 2, cell 3", "--tile 4294967296=solid"]);
    refused(COSTS.replace(",160", ""), &["line 2,", "2 tiles; expected 3"]);
    refused(COSTS.replace(",32", ""), &["line 1,", "2 rows and 3 columns"]);
    refused(COSTS.replace("160\n", "160\n\n"), &["line 3,", "blank line"]);
    refused("9;9;9;9\n1,1,1,1\n1,1,1,1\n", &["line 1,"]);
    refused("1,1,1,1\n1,1,1,1\n9;9;9;9\n", &["line 3,"]);
    refused_with("--format costs", "height 4\nmap\n", &["no map"]);
}

#[test]
fn headers_and_labels_are_left_out_and_reported() {
    for text in [
        labelled(",4,5,6", ["7", "8", "9"]),
        labelled(",0,1,2", ["2", "0", "1"]),
        labelled(",p,q,r", ["north", "middle", "south"]),
        labelled("row,a,b,c", ["1", "2", "3"]),
        labelled("index,west,middle,east", ["0", "1", "2"]),
        labelled("V1,V2,V3", ["5", "9", "2"]),
        labelled(r#""V1","V2","V3""#, [r#""1""#, r#""2""#, r#""3""#]).replace(',', " "),
        labelled("  0,1,2", ["0", "1", "2"]).replace(',', "  "),
    ] {
        assert_eq!(read(&text).map, read(COSTS).map, "{text}");
        assert_eq!(left_out(&text), "line 1 left out as a header; column 1 left out as labels");
    }
}

#[test]
fn a_row_or_a_column_that_counts_is_refused_with_both_skips() {
    refused(
        format!("0,1,2\n{COSTS}"),
        &["line 1,", "--skip 1,0", "--skip 0,0 --format costs --tile 0=0"],
    );
    refused(labelled("a,b,c,d", ["0", "1", "2"]), &["--skip 1,1", "--skip 1,0"]);
    refused(labelled(",52.5,52.0,51.5", ["13.0", "13.5", "14.0"]), &["--skip 1,1", "--skip 0,0"]);
    refused("1,2,3,4,5\n5,5,5,5,5\n", &["--skip 1,0", "--skip 0,0"]);
}

#[test]
fn trimming_never_moves_the_coordinates() {
    refused(",5,5\n,6,7\n", &["--skip 0,0", "--skip 0,1"]);
    refused(",,\n4,5,5\n4,6,7\n", &["--skip 0,0", "--skip 1,0"]);
    refused("west,east\n,\n4,5\n", &["--skip 1,0", "--skip 2,0"]);
    refused("4,5\n,\n6,7\n", &["line 2,", "empty row", "--skip 0,0"]);
    assert_eq!(tiles("", ",0,1,2\n0,,,\n1,,5,\n"), "-1,-1,-1 / -1,5,-1");
    assert_eq!(tiles("", "5,6,,\n7,8,,\n,,,\n"), "5,6 / 7,8");
}

#[test]
fn an_ascii_grid_has_the_shape_and_the_no_data_value_of_its_header() {
    let body = COSTS.replace(',', " ");
    let with_no_data = |header: &str, cell: &str| {
        format!("{}{}", ESRI.replace("255", header), body.replace("-1", cell))
    };
    for text in [
        with_no_data("255", "255.0"),
        with_no_data("3.4028234663852886e+38", "3.402823e+38"),
        with_no_data("3.4028235e38", "3.4028234663852886e+38"),
        with_no_data("9999.9", "9999.900390625"),
        format!("{ESRI} 10 35\n32 13 255 160\n\n70000 5 2"),
        format!("{ESRI}{}", COSTS.replace(',', "\n")),
        format!("{ESRI}{}", COSTS.replace(',', "\t").replace('\n', "\t\n")),
        format!("{ESRI}{COSTS}"),
        format!("{}{body}", ESRI.replace("3\n", "3.0\n")),
        format!("{GRASS}{}", body.replace("-1", "*")),
        format!("{GRASS}null: 0\n{}", body.replace("-1", "0")),
    ] {
        assert_eq!((read(&text).map, left_out(&text)), (read(COSTS).map, String::new()), "{text}");
    }
    refused(format!("{ESRI}1 2 3\n4 5 6\n"), &["line 8,", "6 cells"]);
    refused(format!("{ESRI}{body}7\n"), &["line 10,", "more cells"]);
    refused(format!("{}{body}", ESRI.replace("\t3", " 99999999999")), &["1,000,000"]);
}

#[test]
fn a_header_is_obeyed_or_refused() {
    let body = "1 2 3\n4 5 6\n7 8 90\n";
    assert_eq!(
        tiles("", format!("{GRASS}multiplier: 2\nnull: 90\n{body}")),
        "2,4,6 / 8,10,12 / 14,16,-1"
    );
    refused(format!("{GRASS}offset: 2\n{body}"), &["line 7,", "`offset:`"]);
    refused(format!("{}{body}", GRASS.replace("east: 3", "east: 3.1")), &["square"]);
    refused(
        format!("{}{body}", ESRI.replace("cellsize 30", "dx 10\ndy 30")),
        &["line 5,", "square"],
    );
    assert_eq!(
        read(format!("{}{body}", ESRI.replace("cellsize 30", "dx 30.1\ndy 30"))).map,
        read(body).map
    );
}

#[test]
fn each_kind_of_header_gives_the_same_place() {
    for header in [
        "ncols 3\nnrows 2\nxllcorner 100.5\nyllcorner -40\ncellsize 30\n",
        "NCOLS 3\nNROWS 2\nXLLCENTER 115,5\nYLLCENTER -25\nDX 30\nDY 30\n",
        "north: 20\nsouth: -40\neast: 190.5\nwest: 100.5\nrows: 2\ncols: 3\n",
    ] {
        let place = read(format!("{header}1 2 3\n4 5 6\n")).georeference.unwrap();
        assert_eq!(
            [place.west, place.south, place.cell_width, place.cell_height],
            [100.5, -40.0, 30.0, 30.0]
        );
    }
    assert_eq!(read("ncols 3\nnrows 2\n1 2 3\n4 5 6\n").georeference, None);
}

#[test]
fn a_list_of_rooms_obeys_the_names_of_its_columns() {
    let rooms = |text: &str| {
        let rooms = maze_io::read_rooms(text.as_bytes()).map_err(|error| error.to_string())?.0;
        Ok::<_, String>(Vec::from_iter(rooms.iter().map(ToString::to_string)).join(" "))
    };
    for text in [
        "0,1\n1,2\n2,3\n",
        "row,col\n0,1\n1,2\n2,3\n",
        "Col;Row\n1;0\n2;1\n3;2\n",
        ",col,row\n0,1,0\n1,2,1\n2,3,2\n",
    ] {
        assert_eq!(rooms(text).as_deref(), Ok("0,1 1,2 2,3"), "{text}");
    }
    for (text, cause) in [
        ("x,y\n0,1\n", "row and col"),
        ("0,1,2\n", "3 column"),
        ("0,-1\n", "negative"),
        ("0,1.5\n", "whole"),
    ] {
        assert!(rooms(text).unwrap_err().contains(cause), "{text}");
    }
}
