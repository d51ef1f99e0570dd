//! A few numbers that stand for a statement, and rule out most conflicts with it.

use super::{claim::Outline, conflict, statement::Statement};

/// The outlines of a statement's claims, as numbers that can be stored.
#[derive(Clone, Copy, Debug)]
pub struct Sketch<'a>(&'a [[u32; 4]]);

impl<'a> Sketch<'a> {
    /// Adds the sketch of a statement to a list: the count of its claims, and each one's outline.
    pub fn write(statement: &Statement, list: &mut Vec<u32>) {
        list.push(statement.claims.len() as u32);
        for claim in &statement.claims {
            let Outline { core, stated, all, objects } = claim.outline;
            list.extend([core, stated, all, objects.into()]);
        }
    }

    /// The sketches in such a list.
    pub fn read(mut list: &'a [u32]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (&claims, rest) = list.split_first()?;
            let outlines = rest.as_chunks().0.get(..claims as usize)?;
            list = &rest[outlines.as_flattened().len()..];
            Some(Self(outlines))
        })
    }

    /// `false` proves that its statement does not conflict with `other`.
    pub fn may_conflict_with(self, other: &Statement) -> bool {
        self.0.iter().any(|&[core, stated, all, objects]| {
            let ours = Outline { core, stated, all, objects: objects != 0 };
            other.claims.iter().any(|theirs| conflict::is_possible(ours, theirs.outline))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sketch_admits_a_conflict_and_rules_out_another_subject() {
        let texts =
            ["Use npm in CI", "", "Round invoice totals per line. Name tests after behaviour"];
        let mut list = Vec::new();
        for text in texts {
            Sketch::write(&Statement::new(text, None), &mut list);
        }
        let ban = Statement::new("Never use npm workspaces in CI", None);
        let may: Vec<_> = Sketch::read(&list).map(|one| one.may_conflict_with(&ban)).collect();
        assert_eq!(may, [true, false, false]);
        assert_eq!(Sketch::read(&list[..list.len() - 1]).count(), 2);
    }
}
