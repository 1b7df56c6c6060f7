//! The rules that people know by name.

use std::sync::LazyLock;

use crate::HashMap;

/// More names, each on a line with its rulestring. They are those that LifeViewer knows.
pub const MORE_NAMES: &str = include_str!("names.txt");

/// Names match without regard to case, spaces or apostrophes.
pub const NAMED: [(&str, &str); 44] = [
    ("Life", "B3/S23"),
    ("HackOfLife", "B3/S23Colors"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Morley", "B368/S245"),
    ("Diamoeba", "B35678/S5678"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("Live Free or Die", "B2/S0"),
    ("LifeHistory", "B3/S23History"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Fireworks", "2/13/21"),
    ("Bloomerang", "234/34678/24"),
    ("Caterpillars", "124567/378/4"),
    ("Immigration", "Immigration"),
    ("QuadLife", "QuadLife"),
    ("LifeSuper", "B3/S23Super"),
    ("LifeInvestigator", "B3/S23Investigator"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("WireWorld", "WireWorld"),
    ("Langtons-Ant", "Langtons-Ant"),
    ("JvN29", "JvN29"),
    ("Nobili32", "Nobili32"),
    ("Hutton32", "Hutton32"),
];

/// Names that no list offers, each with a name in [`NAMED`] or a rulestring.
pub const ALIASES: [(&str, &str); 14] = [
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Game of Life", "Life"),
    ("Conway's Game of Life", "Life"),
    ("Day and Night", "Day & Night"),
    ("Move", "Morley"),
    ("Langton's Ant", "Langtons-Ant"),
    ("StateInvestigator", "LifeInvestigator"),
    ("LwoD", "Life without Death"),
    ("3-4 Life", "34 Life"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("Conway+-1", "B3/S23-inqy4aikqtwz"),
    ("Conway+-2", "B3/S2-ak34aikqtwz5inqy"),
];

/// Names that must be spelled exactly. Each has a colon, or differs from another name only by case or spaces.
pub const EXACT_NAMES: [(&str, &str); 5] = [
    ("9:43 at Knight", "237/34578/4"),
    ("Hex Life", "B2o3m56/S2-p4oH"),
    ("BoatLife", "B3-knqy/S2-n3-ey4akwy5aik6kn"),
    ("olife", "B2in3/S2-in3"),
    ("SimpleInverseFire", "B2-ak4568/S156ak78"),
];

/// The text with its rulestring in place of any of the [`EXACT_NAMES`].
pub fn with_exact_name_spelled(text: &str) -> String {
    let spelled = |&(name, rule): &(&str, &str)| {
        let grid = text.trim().strip_prefix(name)?;
        (grid.is_empty() || grid.starts_with(':')).then(|| format!("{rule}{grid}"))
    };
    EXACT_NAMES.iter().find_map(spelled).unwrap_or_else(|| text.to_owned())
}

fn simplified(name: &str) -> String {
    name.replace([' ', '\'', '’'], "").to_ascii_lowercase()
}

pub fn is_same(name: &str, other: &str) -> bool {
    simplified(name) == simplified(other)
}

/// How the rule with this name is spelled.
pub fn by_name(text: &str) -> Option<&'static str> {
    static ALL: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        let more = MORE_NAMES.lines().filter_map(|line| line.split_once(" = "));
        more.chain(ALIASES).chain(NAMED).map(|(name, spelled)| (simplified(name), spelled)).collect()
    });
    ALL.get(&simplified(text)).copied()
}
