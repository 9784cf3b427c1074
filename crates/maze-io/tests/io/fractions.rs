//! Costs with fractions.

use maze_io::MapReader;

use crate::*;

#[track_caller]
fn scaled(flags: &str, text: &str) -> (u32, String) {
    let file = read_with(flags, text);
    (file.scale.get(), rows(&file))
}

#[test]
fn every_spelling_of_a_table_gives_the_same_costs() {
    for text in [
        "1.5,2,-1\n0.25,4,3\n",
        "1,5;2;#\n0,25;4;3\n",
        "1,500;2,000;-1,000\n0,250;4,000;3,000\n",
        "1,5\t2\tNA\n0,25\t4\t3\n",
        "1,5 2 -1\n0,25 4,0 3\n",
        "\"1,5\",2,\n\"0,25\",4,3\n",
        "1.5e+00 2e+00 nan\n2.5e-01 4e+00 3e+00\n",
        ",a,b,c\nx,1.5,2,inf\ny,.25,4,3\n",
        "ncols 3\nnrows 2\nNODATA_value 9,5\n1,5 2 9,5\n0,25 4 3\n",
    ] {
        assert_eq!(scaled("", text), (100, "150,200,-1 / 25,400,300".into()), "{text}");
        assert_eq!(read(text).rounding, 0.0);
        assert!(
            MapReader::new().read(text.as_bytes()).unwrap_err().to_string().contains("fraction")
        );
    }
}

#[test]
fn the_scale_makes_all_whole_or_else_keeps_seven_digits() {
    for (text, scale, expected) in [
        ("3,4\n5,4294967295\n", 1, "3,4 / 5,4294967295"),
        ("0.1,0.7\n1234.56789,2\n", 100_000, "10000,70000 / 123456789,200000"),
        ("0.3333333333333,2\n12.5,1\n", 100_000, "33333,200000 / 1250000,100000"),
        ("0.0003333333333,2\n12.5,1\n", 100_000_000, "33333,200000000 / 1250000000,100000000"),
    ] {
        assert_eq!(scaled("", text), (scale, expected.into()), "{text}");
    }
    assert_eq!(scaled("--scale 10", "1.26,2\nS,3\n"), (10, "13,20 / .,30".into()));
    assert!((read_with("--scale 10", "1.26,2\n").rounding - 0.04).abs() < 1e-12);
}

#[test]
fn a_named_cost_is_scaled_like_the_others() {
    assert_eq!(scaled("--tile 9.5=2", "1.5,9.50\n3,4\n"), (10, "15,20 / 30,40".into()));
}

#[test]
fn a_cost_that_the_scale_would_spoil_is_named() {
    refused_with(
        "--scale 10",
        "1,2\n0.04,3\n",
        &["line 2, cell 1", "0.04, which rounds to 0 at the scale 10"],
    );
    refused_with(
        "--scale 10",
        "1,5e8\n2,3\n",
        &["line 1, cell 2", "over 4294967295 at the scale 10"],
    );
    refused("1e-9,4e9\n2,3\n", &["--tile 4000000000=solid"]);
    refused("1.234e-12,4e-12\n", &["too small"]);
}

#[test]
fn rounding_moves_at_most_one_cost_in_a_thousand_by_over_a_thousandth() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..200 {
        let size = 10_f64.powi(rng.i32(-6..3));
        let mut numbers = Vec::from_iter((0..2000).map(|_| size * rng.f64()));
        numbers[7] = 10_f64.powf(9.0 * rng.f64()).max(size);
        let text = numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        let file = match reader("").read(text.as_bytes()) {
            Ok(file) => file,
            Err(error) => {
                assert!(
                    error.to_string().contains(&format!("--tile {}=solid", numbers[7])),
                    "{error}"
                );
                refused += 1;
                continue;
            }
        };
        let text = rows(&file);
        let read =
            text.split(',').map(|cost| cost.parse::<f64>().unwrap() / f64::from(file.scale.get()));
        assert!(
            read.zip(numbers).filter(|(read, cost)| (read - cost).abs() > cost / 1e3).count() <= 2
        );
    }
    assert!((50..180).contains(&refused), "{refused}");
}

#[test]
fn what_may_mark_thousands_needs_another_cell_or_a_scale_to_settle_it() {
    for text in ["7;2\n1.000;4\n", "7,2\n\"1,000\",4\n", "7\t2\n1,250\t4\n", "7,5;2\n1.250;4\n"] {
        refused(text, &["line 2,", "thousands"]);
    }
    assert_eq!(tiles("--scale 100", "7\t2\n1,250\t4\n"), "700,200 / 125,400");
    assert_eq!(tiles("", "7\t2,5\n1,250\t4\n"), "700,250 / 125,400");
    assert_eq!(tiles("", "7;2\n1,250;4\n"), "700,200 / 125,400");
    refused_with("--scale 100", "7,5;2\n1.250;4\n", &["thousands"]);
}
