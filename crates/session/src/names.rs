//! Looking up the names under which values are stored.

pub fn name_in<T: PartialEq>(names: &[(T, &'static str)], value: &T) -> Option<&'static str> {
    names.iter().find(|(named, _)| named == value).map(|(_, name)| *name)
}

pub fn named<T: Copy>(names: &[(T, &str)], name: Option<&str>) -> Option<T> {
    names.iter().find(|(_, known)| name == Some(known)).map(|(value, _)| *value)
}
