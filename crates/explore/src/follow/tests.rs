use super::*;
use crate::{Pixel, library};
use engine::life::{Family, Grid, Size};
use engine::{Control, Store, Universe};
use platform::task::block_on;

fn universe(name: &str) -> Universe {
    library::find(name).unwrap().universe(&Store::default()).unwrap()
}

fn ship(universe: &Universe) -> Follow {
    Follow::Ship(block_on(ShipPath::find(universe.clone(), &Control::default())).unwrap())
}

/// The camera and the bounding box in each picture, from 8 pixels a cell.
fn film(mut universe: Universe, follow: &Follow, step: &Generations, pictures: usize) -> Vec<(Camera, Rect)> {
    let (mut camera, mut follower) = (Camera::default(), Follower::default());
    camera.resize([800, 600]);
    let picture = |_| {
        follower.aim(&mut camera, follow, universe.pattern(), universe.generation());
        let bounds = universe.pattern().bounds().unwrap();
        universe.advance(step.clone()).unwrap();
        (camera.clone(), bounds)
    };
    (0..pictures).map(picture).collect()
}

/// How far the board slides across the view between pictures.
fn slides(film: &[(Camera, Rect)]) -> impl Iterator<Item = Pixel> {
    film.windows(2).map(|pair| {
        let [from, to] = [0, 1].map(|at| pair[at].0.pixel_of(&pair[0].1.corner));
        [to[0] - from[0], to[1] - from[1]]
    })
}

#[test]
fn the_camera_moves_evenly_through_a_ships_phases() {
    let loafer = universe("loafer");
    let film = film(loafer.clone(), &ship(&loafer), &1.into(), 30);
    assert!(slides(&film).all(|[x, y]| (x - 8.0 / 7.0).abs() < 1e-3 && y == 0.0));
}

#[test]
fn a_ship_with_no_known_course_is_steadied_to_within_half_a_pixel() {
    let film = film(universe("lightweight spaceship"), &Follow::Middle, &1.into(), 200);
    assert!(slides(&film[100..]).all(|[x, y]| (x - 4.0).abs() < 0.5 && y.abs() < 0.5));
}

#[test]
fn a_ship_stays_in_view_at_any_speed() {
    let copperhead = universe("copperhead");
    for follow in [ship(&copperhead), Follow::Middle, Follow::Fit] {
        for exponent in [0, 9, 200] {
            let film = film(copperhead.clone(), &follow, &Generations::pow2(exponent), 12);
            assert!(film.iter().all(|(camera, bounds)| camera.shows(bounds, 1.0)), "{follow:?} {exponent}");
        }
    }
}

#[test]
fn a_ship_is_followed_round_a_torus() {
    let mut glider = universe("glider");
    glider.set_rule(glider.rule().clone().with_grid(Grid::Torus(Size::new(400, 400).unwrap()))).unwrap();
    let film = film(glider.clone(), &ship(&glider), &500.into(), 6);
    assert!(film.iter().all(|(camera, bounds)| camera.shows(bounds, 0.2)));
}

#[test]
fn a_fit_holds_a_growing_pattern_and_rests_on_an_oscillator() {
    let growing = film(universe("max"), &Follow::Fit, &16.into(), 100);
    assert!(growing.iter().all(|(camera, bounds)| camera.shows(bounds, 1.0)));
    assert!(growing[10..].iter().all(|(camera, bounds)| !camera.shows(bounds, 0.5)));
    let beating = film(universe("pentadecathlon"), &Follow::Fit, &1.into(), 150);
    assert!(slides(&beating[100..]).all(|slide| slide == [0.0; 2]));
}

#[test]
fn what_does_not_repeat_has_no_course() {
    for name in ["diehard", "gosper glider gun"] {
        assert_eq!(block_on(ShipPath::find(universe(name), &Control::default())), None);
    }
}

#[test]
fn a_ship_is_followed_in_every_family_and_round_a_strip() {
    for text in ["xq4_153/LifeHistory", "xq4_153/QuadLife", "xq4_20a_144/g3b2s", "xq4_153/b3s23:T0,300"] {
        let mut universe = formats::read(text.as_bytes(), text, &Default::default()).unwrap().universe;
        universe.advance(8.into()).unwrap();
        let (follow, mut camera, mut follower) = (ship(&universe), Camera::default(), Follower::default());
        camera.resize([800, 600]);
        for _ in 0..4 {
            follower.aim(&mut camera, &follow, universe.pattern(), universe.generation());
            let live = universe.pattern().carried_over(universe.rule().family(), Family::Plain).unwrap();
            assert!(camera.shows(&live.bounds().unwrap(), 0.2), "{text}");
            universe.advance(401.into()).unwrap();
        }
    }
}
