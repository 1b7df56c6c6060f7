use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn coordinate(random: &mut ChaCha8Rng, bits: usize) -> Coord {
    (Coord::from(random.random::<i32>()) << random.random_range(0..bits)) + random.random::<i16>()
}

fn pixel(random: &mut ChaCha8Rng, camera: &Camera) -> Pixel {
    camera.size().map(|side| f64::from(random.random_range(0..side)) + 0.5)
}

/// Tries a property on cameras near and far, with every zoom up to `max_zoom`.
fn for_cameras(max_zoom: f64, mut check: impl FnMut(&mut ChaCha8Rng, Camera)) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let camera = Camera {
            center: [coordinate(&mut random, 300), coordinate(&mut random, 300)],
            zoom: random.random_range(Camera::MIN_ZOOM..max_zoom),
            lattice: Lattice::Square,
            size: [random.random_range(50..4000), random.random_range(50..2200)],
        };
        check(&mut random, camera);
    }
}

#[test]
fn cells_left_of_and_above_the_origin_are_negative() {
    let mut camera = Camera::default();
    camera.resize([100, 60]);
    assert_eq!(camera.cell_at([50.5, 30.5]), Point::new(0, 0));
    assert_eq!(camera.cell_at([49.5, 21.5]), Point::new(-1, -2));
    assert_eq!(camera.pixel_of(&Point::new(-1, 2)), [42.0, 46.0]);
}

#[test]
fn the_cell_under_a_pixel_is_drawn_over_that_pixel() {
    for max_zoom in [0.0, 20.0, Camera::MAX_ZOOM] {
        for_cameras(max_zoom, |random, camera| {
            let pointer = pixel(random, &camera);
            let cell = camera.cell_at(pointer);
            let (start, end) = (camera.pixel_of(&cell), camera.pixel_of(&(&cell + &Point::new(1, 1))));
            for axis in 0..2 {
                assert!((start[axis] - 1e-6..=end[axis] + 1e-6).contains(&pointer[axis]), "{camera:?}");
                assert!((end[axis] - start[axis] - camera.cell_size()).abs() < 1e-6, "{camera:?}");
            }
        });
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_zooming_back_restores_the_view() {
    for_cameras(10.0, |random, start| {
        let (mut camera, pointer) = (start.clone(), pixel(random, &start));
        for _ in 0..5 {
            camera.zoom_about(pointer, random.random_range(-20.0..5000.0));
            assert_eq!(camera.cell_at(pointer), start.cell_at(pointer));
        }
        camera.zoom_about(pointer, start.zoom());
        assert_eq!(camera, start);
    });
}

#[test]
fn a_dragged_cell_follows_the_pointer() {
    for_cameras(150.0, |random, mut camera| {
        let (from, to) = (pixel(random, &camera), pixel(random, &camera));
        let cell = camera.cell_at(from);
        let before = camera.pixel_of(&cell);
        camera.drag([to[0] - from[0], to[1] - from[1]]);
        let after = camera.pixel_of(&cell);
        assert!((0..2).all(|axis| (after[axis] - before[axis] - (to[axis] - from[axis])).abs() < 1e-5));
    });
}

#[test]
fn a_fitted_area_is_all_in_view_and_not_needlessly_small() {
    for bits in [1, 100, 4000] {
        for_cameras(10.0, |random, mut camera| {
            let mut side = || Count::from(random.random_range(1..3000u32)) << random.random_range(0..bits);
            let (width, height) = (side(), side());
            let area = Rect::new(Point::new(coordinate(random, 4000), coordinate(random, 9)), width, height);
            camera.fit(&area);
            let (start, end) = (camera.pixel_of(&area.corner), camera.pixel_of(&area.end()));
            let size = camera.size().map(f64::from);
            assert!((0..2).all(|axis| start[axis] >= -0.5 && end[axis] <= size[axis]), "{area:?}");
            let large = (0..2).any(|axis| end[axis] - start[axis] > size[axis] * 0.45);
            assert!(large || camera.cell_size().round() == Camera::LARGEST_FITTED_CELL, "{area:?}");
        });
    }
}

#[test]
fn the_viewport_covers_the_view_even_when_snapped_by_a_whole_pixel() {
    for max_zoom in [3.0, Camera::MAX_ZOOM] {
        for_cameras(max_zoom, |_, camera| {
            let Viewport { corner, scale, width, height } = camera.viewport();
            let reach = |pixels: u32| (Coord::from(pixels - 1) << scale as usize) + 1;
            let end = camera.pixel_of(&(&corner + &Point::new(reach(width), reach(height))));
            let start = camera.pixel_of(&corner);
            assert!((0..2).all(|axis| start[axis] < 1e-6 && end[axis] >= f64::from(camera.size()[axis])));
            assert!(width <= camera.size()[0] + 2 && height <= camera.size()[1] + 2);
        });
    }
}

#[test]
fn a_fit_keeps_clear_of_what_covers_the_top() {
    for side in [40u32, 600, 4_220_191] {
        let (mut camera, area) = (Camera::default(), Rect::new(Point::new(-7, 3), side, side));
        camera.resize([800, 650]);
        camera.fit_below(&area, 46);
        let [top, bottom] = [&area.corner, &area.end()].map(|cell| camera.pixel_of(cell)[1]);
        assert!(top >= 46.0 && bottom <= 650.0 && bottom - top > 500.0, "{side}: {top} to {bottom}");
    }
}
