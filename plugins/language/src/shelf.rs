//! The languages there are: those built in, and those that a teacher has put in a folder.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use fluent_bundle::{FluentResource, concurrent::FluentBundle};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use fluent_syntax::ast::Entry;
use include_dir::{Dir, include_dir};
use loadpath_core::input::{self, Invalid};
use unic_langid::LanguageIdentifier;

use crate::{Language, numbers::Marks, phrases::Phrases, vetting::vet};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/languages");
const ENGLISH: &str = "en";
/// English with every vowel doubled and accented. It shows which text is not translated, and which has no room to grow.
pub const PSEUDO_TAG: &str = "en-XA";
const FILE_LIMIT_BYTES: u64 = 4 << 20;
const MOST_FILES: usize = 50;
/// Of one file. Finding the line of each means reading the file again.
const MOST_FAULTS: usize = 100;
/// The message in which a language gives its own name, and the one that says who translated it.
const NAME_ID: &str = "language-name";
const CREDIT_ID: &str = "language-credit";

pub struct Shelf {
    /// It holds a folder for each added language, named by its tag.
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    pub tag: String,
    /// In itself.
    pub name: String,
    pub credit: String,
    /// How many of the English messages it lacks.
    pub missing: usize,
    /// The lines of its files that cannot be read.
    pub faults: Vec<Invalid>,
}

type Files = Vec<Arc<FluentResource>>;

/// `de_AT.UTF-8` is taken as `de-AT`.
fn locale(tag: &str) -> Option<LanguageIdentifier> {
    tag.trim().split(['.', '@']).next()?.parse().ok().filter(|locale: &LanguageIdentifier| !locale.language.is_empty())
}

fn ids(files: &Files) -> BTreeSet<&str> {
    let entries = files.iter().flat_map(|file| file.entries());
    entries.filter_map(|entry| if let Entry::Message(message) = entry { Some(message.id.name) } else { None }).collect()
}

fn stretch(text: &str) -> Cow<'_, str> {
    let accented = |letter: char| "aeiouAEIOU".find(letter).and_then(|place| "áéíóúÁÉÍÓÚ".chars().nth(place));
    text.chars().flat_map(|letter| accented(letter).map_or(vec![letter], |vowel| vec![vowel; 2])).collect()
}

fn read(path: &Path) -> Result<String, Invalid> {
    // Fluent takes a lone carriage return for text, which would make one message of a whole file.
    let text = input::decode_text(input::read_bytes(path, FILE_LIMIT_BYTES)?).replace("\r\n", "\n").replace('\r', "\n");
    vet(&text).map_err(|error| error.at(path.display()))?;
    Ok(text)
}

/// What can be read of a file is kept.
fn parse(text: String, path: &Path, faults: &mut Vec<Invalid>) -> Arc<FluentResource> {
    Arc::new(FluentResource::try_new(text).unwrap_or_else(|(file, errors)| {
        for error in errors.into_iter().take(MOST_FAULTS) {
            let line = 1 + file.source().bytes().take(error.pos.start).filter(|&byte| byte == b'\n').count();
            faults.push(Invalid::new(format!("line {line}: {}", error.kind)).at(path.display()));
        }
        file
    }))
}

fn bundle(locale: &LanguageIdentifier, files: impl IntoIterator<Item = Files>) -> FluentBundle<Arc<FluentResource>> {
    let mut bundle = FluentBundle::new_concurrent(vec![locale.clone()]);
    // The typeface would draw the marks that isolate right-to-left text.
    bundle.set_use_isolating(false);
    files.into_iter().flatten().for_each(|file| bundle.add_resource_overriding(file));
    bundle
}

impl Shelf {
    pub fn with_folder(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    fn added(&self) -> Vec<(LanguageIdentifier, PathBuf)> {
        let folders = self.folder.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        folders
            .filter(|path| path.is_dir())
            .filter_map(|path| Some((locale(path.file_name()?.to_str()?)?, path)))
            .collect()
    }

    fn locales(&self) -> Vec<LanguageIdentifier> {
        let built_in = BUILT_IN.dirs().filter_map(|folder| locale(folder.path().to_str()?));
        let all: BTreeSet<_> = built_in.chain(self.added().into_iter().map(|(locale, _)| locale)).collect();
        all.into_iter().collect()
    }

    /// The built-in files first, so that a teacher's can correct them.
    fn files(&self, wanted: &LanguageIdentifier, faults: &mut Vec<Invalid>) -> Files {
        let mut files = Files::new();
        for file in BUILT_IN.get_dir(wanted.to_string()).into_iter().flat_map(Dir::files) {
            files.push(parse(String::from_utf8_lossy(file.contents()).into(), file.path(), faults));
        }
        let folders = self.added().into_iter().filter(|(locale, _)| locale == wanted).map(|(_, path)| path);
        let paths = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let is_fluent = |path: &PathBuf| {
            path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ftl"))
        };
        let paths: BTreeSet<PathBuf> = paths.filter(is_fluent).collect();
        if paths.len() > MOST_FILES {
            faults.push(Invalid::new(format!("the language `{wanted}` has more than the limit of {MOST_FILES} files")));
            return files;
        }
        for path in paths {
            match read(&path) {
                Ok(text) => files.push(parse(text, &path, faults)),
                Err(error) => faults.push(error),
            }
        }
        files
    }

    fn english(&self) -> Files {
        self.files(&locale(ENGLISH).unwrap_or_default(), &mut Vec::new())
    }

    pub fn list(&self) -> Vec<Listing> {
        let english = self.english();
        let listing = |locale: LanguageIdentifier| {
            let mut faults = Vec::new();
            let files = self.files(&locale, &mut faults);
            let missing = ids(&english).difference(&ids(&files)).count();
            let bundle = bundle(&locale, [files]);
            let text = |id| Some(bundle.format_pattern(bundle.get_message(id)?.value()?, None, &mut Vec::new()).into());
            let tag = locale.to_string();
            // A copy of the English files still has that name.
            let name = text(NAME_ID).filter(|name: &String| name != "English" || tag == ENGLISH).unwrap_or(tag.clone());
            Listing { name, credit: text(CREDIT_ID).unwrap_or_default(), tag, missing, faults }
        };
        self.locales().into_iter().map(listing).collect()
    }

    /// The language with this tag or the nearest to it, and what is wrong with its files. Its numbers follow the tag's
    /// region, or else the system's.
    pub fn open(&self, tag: &str) -> Result<(Language, Vec<Invalid>), Invalid> {
        let locales = self.locales();
        let found = locale(tag).and_then(|asked| Some((nearest(&asked, &locales)?, asked)));
        let Some((chosen, asked)) = found else {
            let tags: Vec<String> = locales.iter().map(ToString::to_string).collect();
            return Err(input::unknown("language", tag, tags.iter().map(String::as_str)));
        };
        let at_home = system_locales().find(|own| own.language == asked.language && asked.region.is_none());
        let (marks, mut faults) = (Marks::of(&at_home.unwrap_or(asked.clone())), Vec::new());
        let is_pseudo = locale(PSEUDO_TAG).is_some_and(|pseudo| pseudo == asked);
        if chosen == ENGLISH && marks == Marks::ENGLISH && !is_pseudo {
            return Ok((Language::new(ENGLISH.into(), marks, None), faults));
        }
        let english = self.english();
        let phrases = Phrases::of(english.iter().map(Arc::as_ref));
        let general = LanguageIdentifier::from_parts(chosen.language, None, None, &[]);
        let general = if general == chosen { Files::new() } else { self.files(&general, &mut faults) };
        let mut bundle = bundle(&chosen, [english, general, self.files(&chosen, &mut faults)]);
        bundle.set_transform(is_pseudo.then_some(stretch as fn(&str) -> Cow<str>));
        let tag = if is_pseudo { PSEUDO_TAG.into() } else { chosen.to_string() };
        Ok((Language::new(tag, marks, Some((phrases, bundle))), faults))
    }

    /// The first of the system's languages that there is, or English.
    pub fn tag_for_system(&self) -> String {
        let locales = self.locales();
        system_locales().find(|own| nearest(own, &locales).is_some()).map_or(ENGLISH.into(), |own| own.to_string())
    }

    /// Makes the folder of a new language, with the English files in it to translate, and returns it.
    pub fn begin(&self, tag: &str) -> Result<PathBuf, Invalid> {
        let named =
            locale(tag).ok_or_else(|| Invalid::new(format!("`{tag}` is no language tag, such as it or pt-BR")))?;
        let shelf =
            self.folder.as_ref().ok_or_else(|| Invalid::new("this account has no home folder to keep files in"))?;
        let folder = shelf.join(named.to_string());
        fs::create_dir_all(shelf)
            .and_then(|()| fs::create_dir(&folder))
            .map_err(|error| Invalid::new(format!("cannot make {}: {error}", folder.display())))?;
        // To correct a built-in language, one begins from that.
        let source = BUILT_IN.get_dir(named.language.as_str()).or(BUILT_IN.get_dir(ENGLISH));
        for file in source.into_iter().flat_map(Dir::files) {
            input::write_file(&folder.join(file.path().file_name().unwrap_or_default()), file.contents())?;
        }
        Ok(folder)
    }
}

fn system_locales() -> impl Iterator<Item = LanguageIdentifier> {
    sys_locale::get_locales().filter_map(|tag| locale(&tag))
}

fn nearest(asked: &LanguageIdentifier, locales: &[LanguageIdentifier]) -> Option<LanguageIdentifier> {
    negotiate_languages(&[asked], locales, None, NegotiationStrategy::Matching).first().map(|&found| found.clone())
}
