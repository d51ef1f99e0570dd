//! Which files git tracks, read from the start of its index. Every hook asks, so git is started
//! only for an index that cannot be read here.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
};

use camino::Utf8Path;

use super::git::Git;

/// The lengths of SHA-1 and SHA-256. The index does not say which of them it holds.
const HASH_BYTES: [usize; 2] = [20, 32];
/// The times, mode, owner and size with which each entry begins.
const STAT_BYTES: usize = 40;
const HAS_MORE_FLAGS: u16 = 0x4000;
/// The bits of an entry's flags that give the length of its name. A longer name sets them all.
const NAME_LENGTH: u16 = 0xfff;
const MAX_NAME_BYTES: u64 = 1 << 16;

/// The tracked paths that begin with `prefix`, in lower case, since a file system may ignore case.
/// `own` is the git folder of the work tree at `top`.
pub(super) fn tracked(top: &Utf8Path, own: &Utf8Path, prefix: &str) -> Vec<String> {
    let (index, prefix) = (own.join("index"), prefix.to_ascii_lowercase());
    if !index.is_file() {
        return Vec::new();
    }
    if !is_split(own)
        && let Some(paths) = HASH_BYTES.iter().find_map(|hash| scan(&index, *hash, &prefix))
    {
        return paths;
    }
    let pattern = format!(":(icase){prefix}*");
    let words = ["--no-literal-pathspecs", "-c", "core.fsmonitor=", "ls-files", "-z", "--"];
    let paths = Git(top).paths(words.into_iter().chain([pattern.as_str()]));
    paths.unwrap_or_default().iter().map(|path| path.to_ascii_lowercase()).collect()
}

/// Whether most entries may lie in a second file.
fn is_split(own: &Utf8Path) -> bool {
    let mut files = own.read_dir_utf8().into_iter().flatten().flatten();
    files.any(|file| file.file_name().starts_with("sharedindex."))
}

/// `None` if this is no index with hashes of that length. See `gitformat-index(5)`.
fn scan(index: &Utf8Path, hash_bytes: usize, prefix: &str) -> Option<Vec<String>> {
    let mut file = BufReader::new(File::open(index).ok()?);
    let (signature, version) = (next(&mut file)?, u32::from_be_bytes(next(&mut file)?));
    if signature != *b"DIRC" || !(2..=4).contains(&version) {
        return None;
    }
    let (mut found, mut name) = (Vec::new(), Vec::new());
    for _ in 0..u32::from_be_bytes(next(&mut file)?) {
        skip(&mut file, STAT_BYTES + hash_bytes)?;
        let flags = u16::from_be_bytes(next(&mut file)?);
        let more_flags = if flags & HAS_MORE_FLAGS == 0 { 0 } else { 2 };
        skip(&mut file, more_flags)?;
        // From version 4, a name is told by how it differs from the one before.
        let dropped = if version == 4 { number(&mut file)? } else { name.len() };
        name.truncate(name.len().checked_sub(dropped)?);
        file.by_ref().take(MAX_NAME_BYTES).read_until(0, &mut name).ok()?;
        name.pop_if(|end| *end == 0)?;
        let length = usize::from(flags & NAME_LENGTH);
        if name.is_empty() || name.len().min(NAME_LENGTH.into()) != length {
            return None;
        }
        if version < 4 {
            let entry = STAT_BYTES + hash_bytes + 2 + more_flags + name.len() + 1;
            skip(&mut file, entry.next_multiple_of(8) - entry)?;
        }
        let start = name.get(..prefix.len()).unwrap_or(&name);
        if start.eq_ignore_ascii_case(prefix.as_bytes()) {
            found.push(String::from_utf8_lossy(&name).to_ascii_lowercase());
        } else if start > prefix.as_bytes() {
            // Names are sorted by their bytes, so lower case comes last.
            break;
        }
    }
    Some(found)
}

fn next<const N: usize>(file: &mut BufReader<File>) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).ok().map(|()| bytes)
}

fn skip(file: &mut BufReader<File>, bytes: usize) -> Option<()> {
    file.seek_relative(bytes.try_into().ok()?).ok()
}

/// Seven bits to a byte. The eighth says that another follows, and adds one.
fn number(file: &mut BufReader<File>) -> Option<usize> {
    let mut value = 0_usize;
    loop {
        let [byte] = next(file)?;
        value = value.checked_add(usize::from(byte & 0x7f))?;
        if byte & 0x80 == 0 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
}
