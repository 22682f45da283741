//! Workbooks whose cells are not stored as they are shown, or that unpack to far too much.

use std::{fs::File, io::Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{support::Desk, word_lists::words};

/// Writes `book.xlsx` with these rows of cells. Styles 1 to 5 are `0%`, `# ?/?`, `$0.00`, a date and `00`.
fn write_workbook(desk: &Desk, rows: &[&str]) {
    let rows = String::from_iter(rows.iter().map(|cells| format!("<row>{cells}</row>")));
    let styles = String::from_iter([0, 9, 12, 164, 14, 165].map(|id| format!(r#"<xf numFmtId="{id}"/>"#)));
    let own_formats =
        r#"<numFmt numFmtId="164" formatCode="$0.00"/><numFmt numFmtId="165" formatCode="00"/>"#;
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let mut archive = ZipWriter::new(File::create(desk.path("book.xlsx")).unwrap());
    for (name, content) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="One" r:id="a"/></sheets></workbook>"#.into()),
        (
            "xl/styles.xml",
            format!("<styleSheet><numFmts>{own_formats}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
}

fn text(word: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{word}</t></is></c>"#)
}

#[test]
fn a_word_that_is_not_stored_as_it_is_shown_is_refused_by_its_cell() {
    let desk = Desk::new();
    for (cell, cause) in [
        (r#"<c s="1"><v>0.25</v></c>"#, "is a formatted number"),
        (r#"<c s="2"><v>0.5</v></c>"#, "is a formatted number"),
        (r#"<c s="3"><v>2</v></c>"#, "is a formatted number"),
        (r#"<c s="4"><v>43894</v></c>"#, "is a date or a time"),
        (r#"<c t="e"><v>#N/A</v></c>"#, "holds the error #N/A"),
        ("<c><f>1+1</f><v></v></c>", "is a formula with no stored value"),
    ] {
        write_workbook(&desk, &[&text("cat"), &text("dog"), cell]);
        desk.assert_refused("cards --words book.xlsx", &format!("cell A3 {cause}"));
        let header = text("Word") + &text("Note");
        write_workbook(&desk, &[&header, &(text("cat") + cell), &format!("<c><v>1.5</v></c>{cell}")]);
        assert_eq!(words(&desk, "book.xlsx"), ["cat", "1.5"], "an unused column does no harm");
        desk.assert_refused("cards --words book.xlsx --word-columns Word,Note", &format!("cell B2 {cause}"));
    }
}

#[test]
fn a_ball_may_have_any_number_format() {
    let desk = Desk::new();
    write_workbook(&desk, &[r#"<c s="5"><v>7</v></c><c s="5"><v>21</v></c>"#]);
    assert!(desk.ok("cards --cards book.xlsx --rows 1 --columns 2 --csv").ends_with("\n1,1,7,21\n"));
}

#[test]
fn a_workbook_that_unpacks_to_far_too_much_is_refused_in_little_memory() {
    let desk = Desk::new();
    for (cells, cause) in [
        (text(&"a".repeat(40 << 20)), "one of its cells is longer"),
        (text(&"a".repeat(1000)).repeat(40_000), "over 100 times its size"),
    ] {
        write_workbook(&desk, &[&cells]);
        desk.assert_refused_within(32, "cards --words book.xlsx", cause);
        desk.assert_refused_within(32, "check book.xlsx", cause);
    }
}
