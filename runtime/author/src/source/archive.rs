//! The zip file that an XLSX or ODS workbook is, held to a bound on what it unpacks to.

use super::{damaged, protected};
use crate::limits::{MOST_UNPACKED_BYTES, over};
use crate::memo::Print;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rowcast_tables::Problem;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use zip::ZipArchive;

/// A sheet packs to a tenth or a fiftieth of its size. A long run of one byte packs to a
/// thousandth.
const MOST_RATIO: u64 = 400;
const ALWAYS_ALLOWED_BYTES: u64 = 64 << 20;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// By part: whether it is known to unpack whole, and to its stated size.
    is_trusted: Vec<bool>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

impl<'a> Archive<'a> {
    /// Holds the parts to the bound by the sizes that they state.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let allowed =
            (bytes.len() as u64 * MOST_RATIO).clamp(ALWAYS_ALLOWED_BYTES, MOST_UNPACKED_BYTES);
        let mut stated = 0u64;
        for position in 0..zip.len() {
            let part = zip.by_index_raw(position).map_err(damaged)?;
            if part.encrypted() {
                return Err(protected());
            }
            stated = stated.saturating_add(part.size());
        }
        if stated > allowed {
            return Err(over(format!("the workbook unpacks to over {} MiB", allowed >> 20)));
        }
        Ok(Archive { is_trusted: vec![false; zip.len()], zip })
    }

    /// Unpacks each part that is not yet trusted and keeps nothing, since a part may lie about its
    /// size. Another reader may then be given the file.
    pub fn verify(&mut self) -> Result<(), Problem> {
        let doubtful: Vec<_> = (0..self.zip.len()).filter(|&it| !self.is_trusted[it]).collect();
        doubtful.into_iter().try_for_each(|position| self.copy(position, &mut io::sink()))
    }

    fn copy(&mut self, position: usize, to: &mut impl io::Write) -> Result<(), Problem> {
        let part = self.zip.by_index(position).map_err(damaged)?;
        let stated = part.size();
        if io::copy(&mut part.take(stated + 1), to).map_err(damaged)? > stated {
            return Err(over("a part of the workbook unpacks to more than it says"));
        }
        self.is_trusted[position] = true;
        Ok(())
    }

    /// For a part whose very bytes have been unpacked before.
    pub fn trust(&mut self, part: &str) {
        self.zip.index_for_name(part).into_iter().for_each(|it| self.is_trusted[it] = true);
    }

    /// None if the part is absent, or too long to hold at once.
    pub fn unpack(&mut self, part: &str) -> Result<Option<Vec<u8>>, Problem> {
        let Some(position) = self.zip.index_for_name(part) else {
            return Ok(None);
        };
        let size = self.zip.by_index_raw(position).map_err(damaged)?.size();
        if size > ALWAYS_ALLOWED_BYTES {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(size as usize);
        self.copy(position, &mut bytes).map(|()| Some(bytes))
    }

    /// A part's name as the file has it. calamine minds neither letter case nor the kind of slash.
    pub fn spelling(&self, part: &str) -> Option<String> {
        let mut names = self.zip.file_names().flatten();
        names.find(|name| name.replace('\\', "/").eq_ignore_ascii_case(part)).map(String::from)
    }

    pub fn has(&self, part: &str) -> bool {
        self.zip.index_for_name(part).is_some()
    }

    /// The print of a part as it lies in the file.
    pub fn packed(&mut self, part: &str) -> Option<Print> {
        let (mut part, mut bytes) =
            (self.zip.by_index_raw(self.zip.index_for_name(part)?).ok()?, Vec::new());
        part.read_to_end(&mut bytes).ok()?;
        Some(Print::of((part.size(), part.compression().to_string(), bytes)))
    }

    /// A part as XML, in which `<a/>` reads as `<a></a>`.
    pub fn xml(&mut self, part: &str) -> Result<quick_xml::Reader<impl BufRead>, Problem> {
        let part = self.zip.by_name(part).map_err(damaged)?;
        let stated = part.size();
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part.take(stated)));
        xml.config_mut().expand_empty_elements = true;
        Ok(xml)
    }

    /// Gives `visit` each element of a part, if there is one.
    pub fn each_element(
        &mut self,
        part: &str,
        mut visit: impl FnMut(&BytesStart<'_>),
    ) -> Result<(), Problem> {
        if !self.has(part) {
            return Ok(());
        }
        let (mut xml, mut buffer) = (self.xml(part)?, Vec::new());
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(element) => visit(&element),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

/// An attribute by its name without a prefix.
pub fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = element.attributes();
    let found = all.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
}
