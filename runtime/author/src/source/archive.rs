//! The zip file that an XLSX or ODS workbook is, held to a bound on what it unpacks to.

use super::{damaged, protected};
use crate::limits::{MOST_UNPACKED_BYTES, over};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rowcast_tables::Problem;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use zip::ZipArchive;

/// A sheet packs to a tenth or a fiftieth of its size. A long run of one byte packs to a
/// thousandth.
const MOST_RATIO: u64 = 400;
const ALWAYS_ALLOWED_BYTES: u64 = 64 << 20;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

impl<'a> Archive<'a> {
    /// Unpacks every part once and keeps nothing, since a part may lie about its size.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let allowed =
            (bytes.len() as u64 * MOST_RATIO).clamp(ALWAYS_ALLOWED_BYTES, MOST_UNPACKED_BYTES);
        if zip.decompressed_size().is_some_and(|size| size > allowed.into()) {
            return Err(over(format!("the workbook unpacks to over {} MiB", allowed >> 20)));
        }
        let mut left = allowed;
        for position in 0..zip.len() {
            if zip.by_index_raw(position).map_err(damaged)?.encrypted() {
                return Err(protected());
            }
            let part = zip.by_index(position).map_err(damaged)?;
            let stated = part.size().min(left);
            if io::copy(&mut part.take(stated + 1), &mut io::sink()).map_err(damaged)? > stated {
                return Err(over("a part of the workbook unpacks to more than it says"));
            }
            left -= stated;
        }
        Ok(Archive(zip))
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.index_for_name(part).is_some()
    }

    /// A part's checksum and size.
    pub fn summary(&mut self, part: &str) -> Option<(u32, u64)> {
        self.0.by_name(part).ok().map(|part| (part.crc32(), part.size()))
    }

    /// A part as XML, in which `<a/>` reads as `<a></a>`.
    pub fn xml(&mut self, part: &str) -> Result<quick_xml::Reader<impl BufRead>, Problem> {
        let mut xml =
            quick_xml::Reader::from_reader(BufReader::new(self.0.by_name(part).map_err(damaged)?));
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
