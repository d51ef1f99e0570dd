//! The ordinary merge by line, and its markers.

use instinct_text::lines::line_end;

use super::{
    Merged,
    align::{self, Run},
    pick,
};

/// Git's usual length of a conflict marker.
pub(super) const MARKER_WIDTH: usize = 7;
const WIDEST: usize = 1024;

/// How a conflict is written.
#[derive(Clone, Copy)]
pub(super) struct Markers {
    width: usize,
    pub(super) end: &'static str,
}

impl Markers {
    pub(super) fn new(width: usize, end: &'static str) -> Self {
        Self { width: if width == 0 { MARKER_WIDTH } else { width.min(WIDEST) }, end }
    }

    fn around_bytes(self, ours: &[u8], theirs: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (sign, label, side) in [("<", " ours", ours), ("=", "", theirs), (">", " theirs", &[])]
        {
            bytes.extend([&sign.repeat(self.width), label, self.end].concat().bytes());
            bytes.extend(side);
            if !matches!(side.last(), None | Some(b'\n' | b'\r')) {
                bytes.extend(self.end.bytes());
            }
        }
        bytes
    }

    pub(super) fn around(self, ours: &str, theirs: &str) -> String {
        String::from_utf8_lossy(&self.around_bytes(ours.as_bytes(), theirs.as_bytes())).into()
    }
}

/// Each line with its end, which is LF, CRLF or CR.
pub(super) fn split(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunk_by(|a, b| !matches!(a, b'\n' | b'\r') || (*a, *b) == (b'\r', b'\n'))
}

/// `text` with a final line end, and converted to `end` if it uses another kind.
pub(super) fn with_line_ends(text: &str, end: &str) -> String {
    let mut text = if line_end(text) == end {
        text.into()
    } else {
        text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', end)
    };
    if !text.is_empty() && !text.ends_with(['\n', '\r']) {
        text += end;
    }
    text
}

/// Without markers, our side of each conflict stands.
pub(super) fn merge(versions: [&[u8]; 3], markers: Option<Markers>) -> Merged {
    let lines = versions.map(|bytes| split(bytes).collect::<Vec<_>>());
    let mut merged = Merged { bytes: Vec::new(), conflicts: 0 };
    for run in align::runs(lines.each_ref().map(Vec::as_slice)) {
        match run {
            Run::Shared([_, ours, _]) => merged.bytes.extend(lines[1][ours]),
            Run::Changed(spans) => {
                let [base, ours, theirs] = [0, 1, 2].map(|n| lines[n][spans[n].clone()].concat());
                let picked = pick(&base, &ours, &theirs).cloned();
                merged.conflicts += usize::from(picked.is_none());
                let marked = || Some(markers?.around_bytes(&ours, &theirs));
                merged.bytes.extend(picked.or_else(marked).unwrap_or(ours));
            }
        }
    }
    merged
}

pub(super) fn merge_text(versions: [&str; 3], markers: Option<Markers>) -> (String, usize) {
    let Merged { bytes, conflicts } = merge(versions.map(str::as_bytes), markers);
    (String::from_utf8_lossy(&bytes).into(), conflicts)
}
