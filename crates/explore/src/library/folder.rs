//! The pattern files in a folder and the folders below it, known by their paths, comments and rules.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::search_key;
use engine::life::Rule;
use formats::{Heading, names_patterns};

pub struct File {
    pub path: PathBuf,
    /// The [`search_key`] of the path below the folder, the first comments, and the rule with its name.
    pub key: String,
}

pub struct Folder {
    /// In the order of their paths, whatever their case.
    pub files: Vec<File>,
    /// The folders below it that have patterns at any depth, each before those inside it.
    pub subfolders: Vec<PathBuf>,
    /// Why some files or all may be missing.
    pub problem: Option<String>,
}

impl Folder {
    /// The most files and folders, of any kind, that one scan looks at.
    const MAX_VISITS: usize = 200_000;

    /// Lists a folder. Links are followed, and hidden files are passed over.
    pub fn scan(root: &Path) -> Self {
        let mut files = Vec::new();
        let mut problem = None;
        let mut spellings: HashMap<String, String> = HashMap::new();
        let mut walk = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        for entry in walk.by_ref().take(Self::MAX_VISITS) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && names_patterns(entry.path()) => {
                    let below = entry.path().strip_prefix(root).unwrap_or(entry.path());
                    // The row of a file that cannot be read says why.
                    let Heading { comments, rule } = Heading::of(entry.path()).unwrap_or_default();
                    let rule = rule.map_or("", |rule| {
                        spellings.entry(rule).or_insert_with_key(|rule| spellings_of(rule))
                    });
                    files.push(File {
                        key: search_key(&[&below.to_string_lossy(), &*comments, rule].concat()),
                        path: entry.into_path(),
                    });
                }
                Ok(_) => {}
                Err(error) => {
                    let cause = error.io_error().map(io::Error::to_string);
                    let place = error.path().unwrap_or(root).display();
                    problem = problem.or(cause.map(|cause| format!("{place}: {cause}")));
                }
            }
        }
        if walk.next().is_some() {
            problem = Some(format!("{} holds too much to list it all; add a smaller folder", root.display()));
        }
        files.sort_by_cached_key(|file| file.path.to_string_lossy().to_lowercase());
        let parents =
            files.iter().flat_map(|file| file.path.ancestors().skip(1).take_while(|&parent| parent != root));
        let subfolders = parents.collect::<BTreeSet<_>>().into_iter().map(PathBuf::from).collect();
        Self { files, subfolders, problem }
    }
}

/// A rule as a file spells it, as we do, and by its name.
pub(super) fn spellings_of(text: &str) -> String {
    let Ok(rule) = text.parse::<Rule>() else { return text.into() };
    let name = Rule::named().find(|(_, named)| *named == rule).map_or("", |(name, _)| name);
    format!("{text} {rule} {name}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_scan_finds_patterns_at_any_depth_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        for name in
            ["Guns/Big gun.RLE", "a.mc.gz", "b.MCL", "notes.txt", ".git/hidden.rle", "folder.rle/z.cells"]
        {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path(), root.path().join("loop")).unwrap();
        let folder = Folder::scan(root.path());
        let keys: Vec<_> = folder.files.iter().map(|file| &*file.key).collect();
        assert_eq!((keys, folder.problem), (vec!["amcgz", "bmcl", "folderrlezcells", "gunsbiggunrle"], None));
    }

    #[test]
    fn a_search_finds_comments_and_rules_and_only_folders_with_patterns_are_listed() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("a/b")).unwrap();
        fs::create_dir_all(root.path().join("empty")).unwrap();
        let text = "\u{feff}#O Nathan Thompson\r\n#C It copies itself.\r\nx = 3, y = 1, Rule = 23/36\r\n3o!";
        let document = formats::read(text.as_bytes(), "test", &Default::default()).unwrap();
        fs::write(root.path().join("a/b/one.rle"), text).unwrap();
        formats::save(root.path().join("two.mc.gz"), &document).unwrap();
        fs::write(root.path().join("three.rle"), "x = 3, y = 1\n3o!").unwrap();
        let folder = Folder::scan(root.path());
        assert_eq!(folder.subfolders, [root.path().join("a"), root.path().join("a/b")]);
        for words in ["thompson copies", "B36/S23", "highlife"] {
            let query = crate::library::Query::new(words);
            assert_eq!(folder.files.iter().filter(|file| query.matches(&file.key)).count(), 2, "{words}");
        }
    }

    #[test]
    fn a_folder_that_is_gone_says_so() {
        let root = tempfile::tempdir().unwrap();
        assert!(Folder::scan(&root.path().join("gone")).problem.unwrap().contains("gone"));
    }
}
