//! Turns a picture's pixels into greys.

/// The shares of red, green and blue in a grey, in ten-thousandths, as in Rec. 709.
const LUMA: [u32; 3] = [2126, 7152, 722];

/// The grey of a pixel of one to four samples: a grey or a colour, and perhaps an opacity. It lies
/// on `white`, which no sample exceeds.
pub(crate) fn grey(pixel: &[u16], white: u16) -> u16 {
    let colour = if pixel.len() < 3 {
        u32::from(pixel[0])
    } else {
        let shares = LUMA.iter().zip(pixel).map(|(share, &sample)| share * u32::from(sample));
        (shares.sum::<u32>() + 5000) / 10_000
    };
    match *pixel {
        [_, opacity] | [_, _, _, opacity] => {
            let white = u32::from(white);
            (white - ((white - colour) * u32::from(opacity) + white / 2) / white) as u16
        }
        _ => colour as u16,
    }
}

/// The greys of pixels of `channels` samples each. A sample has one byte or, if `white` needs them,
/// two with the highest first.
pub(crate) fn greys_of_bytes(bytes: &[u8], channels: usize, white: u16) -> Vec<u16> {
    let size = sample_bytes(white);
    let convert = |bytes: &[u8]| {
        let mut pixel = [0; 4];
        for (sample, bytes) in pixel.iter_mut().zip(bytes.chunks_exact(size)) {
            *sample = bytes.iter().fold(0, |high, &low| high << 8 | u16::from(low)).min(white);
        }
        grey(&pixel[..channels], white)
    };
    bytes.chunks_exact(channels * size).map(convert).collect()
}

pub(crate) fn sample_bytes(white: u16) -> usize {
    if white > u8::MAX.into() { 2 } else { 1 }
}
