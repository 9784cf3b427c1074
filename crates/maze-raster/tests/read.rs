//! Every kind of array and picture, whole and damaged.

use maze_model::{Format, Map, MapReader, Scale};
use maze_raster::{RasterError, read, write_npy};
use png::{BitDepth, ColorType};

fn costs(bytes: &[u8]) -> Result<String, RasterError> {
    let reader = MapReader::new().with_format(Format::Costs).with_scale(Scale::Auto);
    Ok(read(&reader, bytes)?
        .map
        .as_tiles()
        .unwrap()
        .to_string()
        .split_inclusive('\n')
        .skip(1)
        .collect())
}

fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

/// One row, whose depth follows from its bytes. A palette has black and then red.
fn png(width: u32, colour: ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    let bits = 8 * samples.len() / (width as usize * colour.samples());
    encoder.set_depth(BitDepth::from_u8(bits as u8).unwrap());
    encoder.set_color(colour);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 0, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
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
                assert_eq!(costs(&file).unwrap(), "1,2,3\n4,5,6\n", $descr);
            }
        )*};
    }
    check!("i1" i8, "i2" i16, "i4" i32, "i8" i64, "u1" u8, "u2" u16, "u4" u32, "u8" u64, "f4" f32, "f8" f64);
    assert_eq!(costs(&npy("'|b1'", "False", "(1, 2)", &[1, 0])).unwrap(), "1,0\n");
    let halves = [0x3e00_u16, 0x7bff, 0xbc00, 0x7c00, 0x7e00].map(u16::to_le_bytes).concat();
    assert_eq!(costs(&npy("'<f2'", "False", "(1, 5)", &halves)).unwrap(), "15,655040,-1,-1,-1\n");
}

#[test]
fn a_header_may_be_written_as_any_python_would() {
    let header = b"{\"shape\":(1L, 2L,), \"descr\" : \"u1\",\"fortran_order\": False}";
    let file =
        [b"\x93NUMPY\x03\0", &(header.len() as u32).to_le_bytes()[..], header, &[7, 9]].concat();
    assert_eq!(costs(&file).unwrap(), "7,9\n");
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
        (npy("'<f8'", "False", "(2, 2, 2)", &[0; 64]), "3 dimension"),
        (npy("'<c16'", "False", "(1, 1)", &[0; 16]), "type <c16"),
        (npy("'|O'", "False", "(1, 1)", &[0; 16]), "type |O"),
        (npy("[('a', '<f8')]", "False", "(1, 1)", &[0; 8]), "of records"),
        (npy(&nested, "False", "(1, 1)", &[]), "of records"),
        (npy("'<f8'", "Perhaps", "(1, 1)", &[0; 8]), "header cannot be read"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff{".to_vec(), "header is too long"),
        (b"II*\0\x08\0\0\0".to_vec(), "GeoTIFF"),
    ] {
        let message = costs(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_kind_of_picture_gives_its_greys() {
    for (file, greys) in [
        (png(2, ColorType::Grayscale, &[7, 200]), "7,200\n"),
        (
            png(2, ColorType::Grayscale, &[300_u16, 65535].map(u16::to_be_bytes).concat()),
            "300,65535\n",
        ),
        (png(3, ColorType::GrayscaleAlpha, &[0, 0, 0, 255, 0, 51]), "255,0,204\n"),
        (png(2, ColorType::Rgb, &[255, 0, 0, 90, 90, 90]), "54,90\n"),
        (png(2, ColorType::Rgba, &[0, 0, 0, 0, 0, 255, 0, 255]), "255,182\n"),
        (b"P1\n# a note\n2 1\n1 0\n".to_vec(), "0,255\n"),
        (png(4, ColorType::Indexed, &[0b0100_0001]), "54,0,0,54\n"),
        (png(4, ColorType::Grayscale, &[0b0001_1011]), "0,85,170,255\n"),
        (b"P1 3#wide\r1\r010".to_vec(), "255,0,255\n"),
        (b"P4 2 2\n\x80\x7f".to_vec(), "0,255\n255,0\n"),
        (b"P4 2 1\n\x80".to_vec(), "0,255\n"),
        (b"P2\r\n3 1\r\n9\r\n1 4 9\r\n".to_vec(), "1,4,9\n"),
        (b"P5 2 1 1000\n\x00\x07\x03\xe7".to_vec(), "7,999\n"),
        (b"P3 1 1 255 90 90 90\n".to_vec(), "90\n"),
        (b"P6 1 1 255\nZZZ".to_vec(), "90\n"),
    ] {
        assert_eq!(costs(&file).unwrap(), greys, "{file:?}");
    }
}

#[test]
fn a_picture_that_claims_more_than_it_holds_is_refused_unread() {
    for (file, cause) in
        [(&b"P5 9999 9999 255\nabc"[..], "cut short"), (b"P4 20000 20000\n", "20000 x 20000")]
    {
        assert!(costs(file).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_title_like_a_signature_stays_a_title() {
    for text in ["P1\n#####\n# a #\n#####\n", "P2 of the exercise\nS.#\n..E\n"] {
        let expected = MapReader::new().read(text.as_bytes()).unwrap().map;
        assert_eq!(read(&MapReader::new(), text.as_bytes()).unwrap().map, expected);
    }
}

#[test]
fn no_damage_makes_a_decoder_panic_and_no_cut_loses_data() {
    let mut array = Vec::new();
    write_npy(&mut array, 2, 2, [1.0, 2.5, 3.0, 4.0]).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for file in [
        array,
        png(2, ColorType::Rgba, &[9; 8]),
        b"P5 2 2 255\nabcd".to_vec(),
        b"P3 1 1 9 1 2 3\n".to_vec(),
        b"P4 9 2\nabcd".to_vec(),
    ] {
        let whole = costs(&file).unwrap();
        for len in 8..file.len() {
            assert!(
                costs(&file[..len]).ok().is_none_or(|costs| costs == whole),
                "{len} of {file:?}"
            );
        }
        for _ in 0..3000 {
            let mut damaged = file.clone();
            for _ in 0..rng.u8(1..4) {
                let bytes = [rng.u8(..), rng.u8(b'0'..=b'9')];
                damaged[rng.usize(..file.len())] = bytes[rng.usize(..2)];
            }
            let _ = costs(&damaged);
        }
    }
}
