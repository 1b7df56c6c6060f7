//! Look-ups in the tables that name a mode, a strength or an option.

pub(super) fn name_in<T: PartialEq>(names: &[(T, &'static str)], value: &T) -> Option<&'static str> {
    names.iter().find(|(named, _)| named == value).map(|(_, name)| *name)
}

pub(super) fn named<T: Copy>(names: &[(T, &str)], name: Option<&str>) -> Option<T> {
    names.iter().find(|(_, known)| name == Some(known)).map(|(value, _)| *value)
}
