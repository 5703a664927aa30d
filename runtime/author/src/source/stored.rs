//! Tells, without parsing it, whether a sheet of an XLSX workbook is as it was.
//!
//! A text cell holds a number into one list of the whole workbook's texts, so a new text renumbers
//! the cells of every later sheet. A sheet's print therefore has the texts in place of the numbers.

use super::archive::Archive;
use crate::memo::Print;
use memchr::memmem;
use rowcast_tables::Problem;
use std::sync::Arc;

/// A sheet's part of the workbook.
pub struct Part {
    /// Of its bytes in the zip file.
    packed: Print,
    /// Of its XML, less the numbers of its texts.
    frame: Print,
    /// None if it writes them in a way that is not known here.
    numbers: Option<Vec<u32>>,
}

/// The workbook's texts, each as its XML.
pub struct Texts {
    xml: Vec<u8>,
    starts: Vec<usize>,
}

impl Texts {
    /// None if they are too many to hold.
    pub fn read(archive: &mut Archive<'_>) -> Result<Option<Texts>, Problem> {
        const PART: &str = "xl/sharedStrings.xml";
        let xml =
            archive.spelling(PART).map_or(Ok(Some(Vec::new())), |part| archive.unpack(&part))?;
        Ok(xml.map(|xml| {
            let is_whole_name =
                |&at: &usize| xml.get(at + 3).is_some_and(|it| !it.is_ascii_alphabetic());
            let starts =
                memmem::find_iter(&xml, b"<si").filter(is_whole_name).chain([xml.len()]).collect();
            Texts { xml, starts }
        }))
    }

    fn get(&self, number: u32) -> Option<&[u8]> {
        let at = number as usize;
        self.xml.get(*self.starts.get(at)?..*self.starts.get(at + 1)?)
    }
}

impl Part {
    /// One of `earlier` if it has the same bytes. None if it is absent, or too long to hold.
    pub fn read<'a>(
        archive: &mut Archive<'_>,
        path: &str,
        mut earlier: impl Iterator<Item = &'a Arc<Part>>,
    ) -> Result<Option<Arc<Part>>, Problem> {
        let Some(packed) = archive.packed(path) else {
            return Ok(None);
        };
        if let Some(same) = earlier.find(|part| part.packed == packed) {
            archive.trust(path);
            return Ok(Some(same.clone()));
        }
        Ok(archive.unpack(path)?.map(|xml| {
            let (frame, numbers) = match split(&xml) {
                Some((frame, numbers)) => (Print::of(frame), Some(numbers)),
                None => (Print::of(xml), None),
            };
            Arc::new(Part { packed, frame, numbers })
        }))
    }

    /// The same for parts with the same cells.
    pub fn print(&self, texts: &Texts) -> Print {
        let own = self
            .numbers
            .as_ref()
            .and_then(|all| all.iter().map(|&it| texts.get(it)).collect::<Option<Vec<_>>>());
        match own {
            Some(own) => Print::of((self.frame, own)),
            None => Print::of((self.packed, &texts.xml)),
        }
    }
}

/// The XML round the numbers of its texts, and those numbers.
fn split(xml: &[u8]) -> Option<(Vec<&[u8]>, Vec<u32>)> {
    const KIND: &[u8] = b"\"s\"";
    const OPENING: &[u8] = b"\"s\"><v>";
    let (mut frame, mut numbers, mut read) = (Vec::new(), Vec::new(), 0);
    for at in memmem::find_iter(xml, KIND).filter(|&at| xml[..at].ends_with(b"t=")) {
        let digits = xml[at..].strip_prefix(OPENING)?;
        let digits = &digits[..digits.iter().position(|&it| it == b'<')?];
        numbers.push(str::from_utf8(digits).ok()?.parse().ok()?);
        frame.push(&xml[read..at]);
        read = at + OPENING.len() + digits.len();
    }
    frame.push(&xml[read..]);
    memmem::find(xml, b"t='s'").is_none().then_some((frame, numbers))
}
