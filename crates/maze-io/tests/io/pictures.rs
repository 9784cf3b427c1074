//! Pictures: their formats, their tones, and their margins.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, LumaA, Rgb, RgbImage, Rgba, imageops};
use maze_model::Wall;

use crate::*;

/// The way from gap to gap is longer than the way round the outside.
const MAZE: [&str; 11] = [
    "...............",
    "...............",
    "..#.#######.#..",
    "..#.#.....#.#..",
    "..#.#.###.#.#..",
    "..#...#.....#..",
    "..#####.#####..",
    "..#.........#..",
    "..###########..",
    "...............",
    "...............",
];

/// Each character is a square of so many pixels.
fn picture(lines: &[impl AsRef<str>], size: u32) -> RgbImage {
    RgbImage::from_fn(size * lines[0].as_ref().len() as u32, size * lines.len() as u32, |x, y| {
        Rgb(match lines[(y / size) as usize].as_ref().as_bytes()[(x / size) as usize] {
            b'#' => [0; 3],
            b'+' => [150; 3],
            b'-' => [205; 3],
            b'g' => [0, 200, 0],
            b'r' => [255, 0, 0],
            b'b' => [0, 0, 255],
            _ => [255; 3],
        })
    })
}

/// [`MAZE`] with these characters in these rows and columns.
fn maze_with(changes: &[(usize, usize, &str)]) -> Vec<String> {
    let mut lines = MAZE.map(String::from).to_vec();
    for &(row, col, text) in changes {
        lines[row].replace_range(col..col + text.len(), text);
    }
    lines
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    encoded(image, ImageFormat::Png)
}

/// The character of [`MAZE`] that the middle of each square of 8 pixels is read as.
fn squares(file: &MapFile) -> Vec<String> {
    let tiles = file.map.as_tiles().unwrap();
    let square = |row: u32, col: u32| {
        if tiles.tile(Room::new(8 * row + 4, 8 * col + 4)) == Some(Wall::Solid) { '#' } else { '.' }
    };
    (0..11).map(|row| (0..15).map(|col| square(row, col)).collect()).collect()
}

#[test]
fn a_maze_reads_alike_in_every_format_and_whatever_lies_in_its_margin() {
    let plain = read(png(picture(&MAZE, 8)));
    assert_eq!(ends(&plain), "16,28 to 16,92");
    assert_eq!(plain.outer_wall, Some((Room::new(16, 16), Room::new(71, 103))));
    assert_eq!(
        squares(&plain)[..4],
        ["###############", "###############", "###.#######.###", "###.#.....#.###"]
    );
    assert!(plain.check_end(Room::new(0, 0)).unwrap_err().to_string().contains("--skip 0,0"));

    let mut framed = picture(&MAZE, 8);
    framed
        .enumerate_pixels_mut()
        .filter(|(x, y, _)| x % 119 == 0 || y % 87 == 0)
        .for_each(|(.., pixel)| *pixel = Rgb([0; 3]));
    let formats = [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm];
    let others = [
        picture(&maze_with(&[(0, 0, "#"), (10, 14, "#"), (10, 2, "##.#.##"), (0, 5, "b-r")]), 8),
        picture(&MAZE.map(|line| line.replace('#', "+")), 8),
        picture(&MAZE.map(|line| line.replace('#', "b")), 8),
        imageops::blur(&picture(&MAZE, 8), 0.8),
        framed,
    ];
    let files = formats.map(|format| encoded(picture(&MAZE, 8), format));
    for (index, file) in files.into_iter().chain(others.map(png)).enumerate() {
        let file = read(file);
        assert_eq!((squares(&file), ends(&file)), (squares(&plain), ends(&plain)), "{index}");
    }
    assert_eq!(squares(&read_with("--skip 0,0", png(picture(&MAZE, 8)))), MAZE);
}

#[test]
fn a_round_maze_has_a_margin_too() {
    let ring = ImageBuffer::from_fn(81, 81, |x, y| {
        let radius = (x as f32 - 40.0).hypot(y as f32 - 40.0);
        let is_wall = (33.0..36.0).contains(&radius) && x.abs_diff(40) > 3 || radius < 20.0;
        Luma([if is_wall { 0_u8 } else { 255 }])
    });
    let file = read(png(ring));
    assert_eq!(ends(&file), "5,40 to 75,40");
    assert!(
        file.check_end(Room::new(10, 10)).is_err() && file.check_end(Room::new(40, 12)).is_ok()
    );
}

#[test]
fn posts_that_stick_out_open_no_way_along_the_wall() {
    let mut image = picture(&MAZE, 8);
    [(16, 15), (16, 14), (103, 15), (103, 14)]
        .into_iter()
        .for_each(|(x, y)| image.put_pixel(x, y, Rgb([0; 3])));
    assert_eq!(read(png(image)).map.as_tiles().unwrap().tile(Room::new(15, 60)), Some(Wall::Solid));
}

#[test]
fn obstacles_on_open_ground_have_no_margin_and_no_ends() {
    let block = [".....", ".###.", ".###.", ".###.", "....."];
    let corner = ["......", ".####.", ".#....", ".#....", ".#....", ".#....", "......"];
    let bars = ["..#....", "..#....", "..#..#.", ".....#.", ".....#."];
    for lines in [&block[..], &corner, &bars] {
        let file = read(png(picture(lines, 4)));
        assert!(file.outer_wall.is_none() && ends(&file).contains("--from"), "{lines:?}");
    }
}

#[test]
fn the_rounded_corners_of_a_thick_wall_are_no_gaps() {
    let lines =
        [".###.####.", "####.#####", "##......##", "##......##", "######.###", ".#####.##."];
    assert_eq!(ends(&read(png(picture(&lines, 1)))), "0,4 to 5,6");
    assert_eq!(ends(&read(png(picture(&lines, 9)))), "0,40 to 53,58");
}

#[test]
fn one_green_and_one_red_spot_are_the_ends() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let file = read(encoded(picture(&maze_with(&[(7, 3, "g"), (3, 7, "r")]), 8), format));
        assert_eq!(
            (ends(&file), squares(&file)),
            ("59,27 to 27,59".into(), squares(&read(png(picture(&MAZE, 8)))))
        );
    }
    assert_eq!(
        ends(&read(png(picture(&maze_with(&[(1, 3, "g"), (2, 11, "r")]), 8)))),
        "16,28 to 16,92"
    );
}

#[test]
fn a_third_tone_needs_a_meaning() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let file = |changes: &[_]| encoded(picture(&maze_with(changes), 8), format);
        refused(file(&[(7, 3, "--")]), &["--tile 205=solid", "--tile 205=floor"]);
        refused(file(&[(7, 3, "bb")]), &["--tile blue=solid"]);
        refused(file(&[(7, 3, "r")]), &["`red`"]);
        refused(file(&[(7, 3, "r.r.g")]), &["`red`", "`green`"]);
        assert_eq!(
            squares(&read_with("--tile 205=solid", file(&[(7, 3, "--")])))[7],
            "#####.......###"
        );
    }
    let small = png(picture(&["#--.", "+..."], 1));
    refused(&small, &["room 0,1", "`205`", "`150`"]);
    assert_eq!(tiles("--tile 205=3 --tile 150=start", &small), "-1,3,3,. / .,.,.,.");
    assert_eq!(tiles("--solid 255", &small), ".,.,.,-1 / .,-1,-1,-1");
    assert_eq!(tiles("--format costs", &small), "0,205,205,255 / 150,255,255,255");
    assert_eq!(tiles("--skip 1,2", &small), ".,.");
}

#[test]
fn light_walls_are_named_and_never_walked_on() {
    let swap = |line: String| {
        String::from_iter(line.chars().map(|c| match c {
            '#' => '.',
            '.' => '#',
            _ => c,
        }))
    };
    let lines =
        |changes: &[_]| png(picture(&Vec::from_iter(maze_with(changes).into_iter().map(swap)), 8));
    assert!(
        read(lines(&[]))
            .check_end(Room::new(20, 28))
            .unwrap_err()
            .to_string()
            .contains("--solid light")
    );
    assert_eq!(ends(&read_with("--solid light", lines(&[]))), "16,28 to 16,92");
    let spots = lines(&[(7, 3, "g"), (3, 7, "r")]);
    assert_eq!(ends(&read_with("--solid light", spots)), "59,27 to 27,59");
}

#[test]
fn every_kind_of_pixel_gives_its_grey() {
    fn row<P: image::Pixel>(samples: &[P::Subpixel]) -> ImageBuffer<P, Vec<P::Subpixel>> {
        ImageBuffer::from_raw(
            samples.len() as u32 / u32::from(P::CHANNEL_COUNT),
            1,
            samples.to_vec(),
        )
        .unwrap()
    }
    for (file, greys) in [
        (png(row::<Luma<u8>>(&[7, 200])), "7,200"),
        (png(row::<Luma<u16>>(&[300, 65535])), "300,65535"),
        (png(row::<LumaA<u8>>(&[0, 0, 0, 255, 0, 51])), "255,0,204"),
        (png(row::<Rgb<u8>>(&[255, 0, 0, 90, 90, 90])), "54,90"),
        (png(row::<Rgba<u8>>(&[0, 0, 0, 0, 0, 255, 0, 255])), "255,182"),
        (b"P1\n# a note\n2 1\n1 0\n".to_vec(), "0,255"),
        (b"P1 3 #wide\r1\r010".to_vec(), "255,0,255"),
        (b"P4 2 2\n\x80\x7f".to_vec(), "0,255 / 255,0"),
        (b"P2\r\n3 1\r\n9\r\n1 4 9\r\n".to_vec(), "1,4,9"),
        (b"P5 2 1 1000\n\x00\x07\x03\xe7".to_vec(), "7,999"),
        (b"P3 1 1 255 90 90 90\n".to_vec(), "90"),
        (b"P6 1 1 255\nZZZ".to_vec(), "90"),
    ] {
        assert_eq!(tiles("--format costs", &file), greys, "{file:?}");
    }
}

#[test]
fn a_damaged_picture_is_refused() {
    refused(b"P5 9999 9999 255\nabc", &["cut short"]);
    refused(b"P4 20000 20000\n", &["20000 x 20000"]);
    refused(b"P2 2 1 9\n1 2 3\n", &["after the picture"]);
    let commented = reader("--format costs").read(&b"P5 2 1 255# note\nZZ"[..]);
    assert!(commented.ok().is_none_or(|file| rows(&file) == "90,90"));
    let palette = [&png(picture(&MAZE, 1))[..33], b"\0\0\0\x02PLTE\0\0\0\0\0\0"].concat();
    refused(palette, &["palette"]);
}

#[test]
fn a_title_like_a_signature_stays_a_title() {
    for title in ["P2 of the exercise", "BMX track", "GIF89a of mine"] {
        assert_eq!(tiles("", format!("{title}\nS.#\n..E\n")), ".,.,-1 / .,.,.");
    }
}

#[test]
fn no_damage_makes_a_decoder_panic_and_no_cut_loses_data() {
    let mut rng = fastrand::Rng::with_seed(1);
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp];
    let netpbm =
        [b"P5 2 2 255\nabcd".to_vec(), b"P3 1 1 9 1 2 3\n".to_vec(), b"P4 9 2\nabcd".to_vec()];
    for file in
        formats.map(|format| encoded(picture(&MAZE[2..5], 1), format)).into_iter().chain(netpbm)
    {
        let costs = |bytes: &[u8]| reader("--format costs").read(bytes).ok().map(|file| file.map);
        let whole = costs(&file).unwrap();
        for len in 8..file.len() {
            assert!(costs(&file[..len]).is_none_or(|map| map == whole), "{len} of {file:?}");
        }
        for _ in 0..500 {
            let mut damaged = file.clone();
            // The high bytes of a size stay, or the test would decode huge pictures.
            let byte = &mut damaged[rng.usize(..file.len())];
            *byte = if *byte == 0 { rng.u8(..2) } else { rng.u8(..) };
            let _ = reader("").read(&damaged[..]);
        }
    }
}
