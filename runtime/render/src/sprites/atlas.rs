//! Packs the pictures of all sprites into one texture.

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use rowcast_assets::Image;
use rowcast_tables::{Code, Problem};

/// `shaders/sprite.wgsl` has the same number.
pub const LAST_MIPMAP: usize = 4;
/// Each picture has cells of its own, which are single texels in the last mipmap.
const CELL: u32 = 1 << LAST_MIPMAP;

pub const SPOT_SIDE: u32 = 64;

/// A picture's left, top, width and height.
pub type Place = [u32; 4];

/// White, and fading evenly from its middle.
pub fn spot() -> Image {
    const SIDE: u32 = SPOT_SIDE;
    let pixels = (0..SIDE * SIDE).map(|at| {
        let [x, y] = [at % SIDE, at / SIDE].map(|it| (2 * it + 1) as f32 / SIDE as f32 - 1.0);
        let left = (1.0 - x.hypot(y)).max(0.0);
        [255, 255, 255, (255.0 * left * left * (3.0 - 2.0 * left)).round() as u8]
    });
    Image { width: SIDE, height: SIDE, pixels: pixels.collect() }
}

fn room_for(side: u32) -> u32 {
    side.next_multiple_of(CELL)
}

/// None unless they all fit.
fn pack(sizes: &[[u32; 2]], side: u32) -> Option<Vec<Place>> {
    let options =
        AllocatorOptions { alignment: size2(CELL as i32, CELL as i32), ..Default::default() };
    let mut allocator = AtlasAllocator::with_options(size2(side as i32, side as i32), &options);
    let mut tallest_first = Vec::from_iter(0..sizes.len());
    tallest_first.sort_by_key(|&at| std::cmp::Reverse(sizes[at][1]));
    let mut places = vec![[0; 4]; sizes.len()];
    for at in tallest_first {
        let [width, height] = sizes[at].map(|it| room_for(it) as i32);
        let corner = allocator.allocate(size2(width, height))?.rectangle.min.to_u32();
        places[at] = [corner.x, corner.y, sizes[at][0], sizes[at][1]];
    }
    Some(places)
}

/// The largest pictures are halved until all fit in a square of `longest` texels a side.
pub fn plan(mut sizes: Vec<[u32; 2]>, longest: u32) -> Result<Vec<Place>, Problem> {
    loop {
        let sides = std::iter::successors(Some(4 * CELL), |it| Some(it * 2));
        if let Some(places) = sides.take_while(|&it| it <= longest).find_map(|it| pack(&sizes, it))
        {
            return Ok(places);
        }
        let largest = sizes.as_flattened().iter().copied().max().filter(|&it| it > CELL);
        let largest = largest.ok_or_else(|| {
            Problem::new(Code::Limit, "the sprites' images do not fit this device")
        })?;
        for size in sizes.iter_mut().filter(|it| it[0].max(it[1]) > largest / 2) {
            *size = size.map(|it| (it / 2).max(1));
        }
    }
}

/// Takes one picture at a time. The atlas's colours are multiplied by their alphas.
pub fn paint(
    places: &[Place],
    images: impl Iterator<Item = Result<Image, Problem>>,
) -> Result<Image, Problem> {
    let [width, height] = [0, 1]
        .map(|axis| places.iter().map(|it| it[axis] + room_for(it[2 + axis])).fold(CELL, u32::max));
    let mut pixels = vec![[0; 4]; (width * height) as usize];
    for (&[left, top, across, down], image) in places.iter().zip(images) {
        let mut image = image?.premultiplied();
        while let Some(half) =
            (image.width > across || image.height > down).then(|| image.halved()).flatten()
        {
            image = half;
        }
        for (x, y) in (0..room_for(down)).flat_map(|y| (0..room_for(across)).map(move |x| (x, y))) {
            let edge = image.pixel(x.min(image.width - 1), y.min(image.height - 1));
            pixels[((top + y) * width + left + x) as usize] = edge;
        }
    }
    Ok(Image { width, height, pixels })
}
