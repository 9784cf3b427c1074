//! Every kind of array, whole and damaged.

use maze_io::{MapReader, Raster, write_ascii_grid, write_npy};

use crate::*;

fn costs(bytes: &[u8]) -> String {
    tiles("--format costs", bytes)
}

fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn every_type_and_order_of_array_gives_the_same_costs() {
    macro_rules! check {
        ($($descr:literal $type:ty),*) => {$(
            let by_rows = [1, 2, 3, 4, 5, 6].map(|n: u8| (n as $type).to_le_bytes()).concat();
            let by_columns = [1, 4, 2, 5, 3, 6].map(|n: u8| (n as $type).to_be_bytes()).concat();
            for file in [
                npy(concat!("'<", $descr, "'"), "False", "(2, 3)", &by_rows),
                npy(concat!("'>", $descr, "'"), "True", "(2, 3)", &by_columns),
            ] {
                assert_eq!(costs(&file), "1,2,3 / 4,5,6", $descr);
            }
        )*};
    }
    check!("i1" i8, "i2" i16, "i4" i32, "i8" i64, "u1" u8, "u2" u16, "u4" u32, "u8" u64, "f4" f32, "f8" f64);
    assert_eq!(costs(&npy("'|b1'", "False", "(1, 2)", &[1, 0])), "1,0");
    let halves = [0x3e00_u16, 0x7bff, 0xbc00, 0x7c00, 0x7e00].map(u16::to_le_bytes).concat();
    assert_eq!(costs(&npy("'<f2'", "False", "(1, 5)", &halves)), "15,655040,-1,-1,-1");
}

#[test]
fn a_header_may_be_written_as_any_python_would() {
    let header = b"{\"shape\":(1L, 2L,), \"descr\" : \"u1\",\"fortran_order\": False}";
    let file =
        [b"\x93NUMPY\x03\0", &(header.len() as u32).to_le_bytes()[..], header, &[7, 9]].concat();
    assert_eq!(costs(&file), "7,9");
}

#[test]
fn an_array_is_written_as_numpy_writes_it() {
    let mut file = Vec::new();
    write_npy(&mut file, 1, 1, [2.0]).unwrap();
    let header = "{'descr': '<f8', 'fortran_order': False, 'shape': (1, 1), }";
    let padded = format!("{header:117}\n");
    assert_eq!(file, [b"\x93NUMPY\x01\0v\0", padded.as_bytes(), &2_f64.to_le_bytes()].concat());
    assert!(write_npy(Vec::new(), 1, 2, [2.0]).is_err());
}

#[test]
fn each_wrong_array_is_refused_for_its_cause() {
    let nested = format!("{}{}", "[(".repeat(500), ")]".repeat(500));
    for (file, cause) in [
        (npy("'<f8'", "False", "(10000, 10000)", &[0; 80]), "cut short"),
        (npy("'<f8'", "False", "(100000, 10000)", &[]), "100000 x 10000"),
        (npy("'<f8'", "False", "(0, 3)", &[]), "0 x 3"),
        (npy("'<f8'", "False", "(99999999999, 99999999999)", &[]), "99999999999 x 99999999999"),
        (npy("'<f8'", "False", "(2, 2, 2)", &[0; 64]), "shape [2, 2, 2]"),
        (npy("'<c16'", "False", "(1, 1)", &[0; 16]), "type <c16"),
        (npy("'|O'", "False", "(1, 1)", &[0; 16]), "type |O"),
        (npy("[('a', '<f8')]", "False", "(1, 1)", &[0; 8]), "of records"),
        (npy(&nested, "False", "(1, 1)", &[]), "of records"),
        (npy("'<f8'", "Perhaps", "(1, 1)", &[0; 8]), "header cannot be read"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff{".to_vec(), "header is too long"),
        (npy("'|u1'", "False", "(1, 2)", &[1, 2, 3]), "data after"),
    ] {
        refused(file, &[cause]);
    }
}

#[test]
fn an_array_may_have_one_band() {
    for shape in ["(1, 2, 3)", "(2, 3, 1)"] {
        assert_eq!(costs(&npy("'|u1'", "False", shape, &[1, 2, 3, 4, 5, 6])), "1,2,3 / 4,5,6");
        assert_eq!(costs(&npy("'|u1'", "True", shape, &[1, 4, 2, 5, 3, 6])), "1,2,3 / 4,5,6");
    }
}

#[test]
fn an_array_is_scaled_and_named_as_a_table_is() {
    let array = || Raster::of_f32(2, 3, vec![0.1, 2.5, f32::NAN, 0.0, -1.0, 9.9]).unwrap();
    let read = |flags: &str| reader(flags).read_raster(array());
    let file = read("").unwrap();
    assert_eq!(
        (rows(&file), file.scale.get(), file.rounding),
        ("1,25,-1 / 0,-1,99".into(), 10, 0.0)
    );
    assert_eq!(rows(&read("--tile 9.9=solid --tile nan=7").unwrap()), "1,25,70 / 0,-1,-1");
    assert_eq!(rows(&read("--solid 2.5").unwrap()), "1,-1,-1 / 0,-1,99");
    assert_eq!(rows(&read("--solid 2.5 --format tiles").unwrap()), ".,-1,-1 / .,-1,.");
    assert!(read("--skip 2,0").is_err() && read("--format walls").is_err());
    assert!(
        MapReader::new()
            .read_raster(array())
            .unwrap_err()
            .to_string()
            .contains("room 0,0: found the fraction")
    );
    assert!(Raster::of_f64(2, 3, vec![1.0; 5]).is_err());
    for solid in [f64::NAN, 1.0] {
        let mask = Raster::of_f64(1, 2, vec![0.0, solid]).unwrap();
        assert_eq!(rows(&reader("").read_raster(mask).unwrap()), ".,-1");
    }
}

#[test]
fn what_is_written_reads_back_and_no_cut_loses_data() {
    let numbers = [1.0, 2.5, f64::NAN, 4.0];
    let mut array = Vec::new();
    write_npy(&mut array, 2, 2, numbers).unwrap();
    let mut grid = Vec::new();
    write_ascii_grid(&mut grid, 2, 2, numbers, None).unwrap();
    assert_eq!([costs(&array), costs(&grid)], ["10,25 / -1,40"; 2]);
    assert!((8..array.len()).all(|len| reader("").read(&array[..len]).is_err()));
    assert!(write_ascii_grid(Vec::new(), 1, 2, numbers, None).is_err());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut damaged = array.clone();
        let bytes = [rng.u8(..), rng.u8(b'0'..=b'9')];
        damaged[rng.usize(..array.len())] = bytes[rng.usize(..2)];
        let _ = reader("").read(&damaged[..]);
    }
}
