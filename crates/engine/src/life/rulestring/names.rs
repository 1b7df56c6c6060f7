//! The rules that people know by name.

/// Names match without regard to case, spaces or apostrophes.
pub const NAMED: [(&str, &str); 34] = [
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
];

/// Names that no list offers, each with a name in [`NAMED`] or a rulestring.
pub const ALIASES: [(&str, &str); 12] = [
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Game of Life", "Life"),
    ("Conway's Game of Life", "Life"),
    ("Day and Night", "Day & Night"),
    ("Move", "Morley"),
    ("LwoD", "Life without Death"),
    ("3-4 Life", "34 Life"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("Conway+-1", "B3/S23-inqy4aikqtwz"),
    ("Conway+-2", "B3/S2-ak34aikqtwz5inqy"),
];

/// How the rule with this name is spelled.
pub fn by_name(text: &str) -> Option<&'static str> {
    let simplified = |name: &str| name.replace([' ', '\'', '’'], "").to_ascii_lowercase();
    let wanted = simplified(text);
    let mut names = NAMED.iter().chain(&ALIASES);
    names.find(|(name, _)| simplified(name) == wanted).map(|&(_, spelled)| spelled)
}
