//! Tables as spreadsheets save them: with formatted numbers, in several sheets, or unpacking to far too much.

use std::{fs::File, io::Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    support::{Desk, project},
    word_lists::words,
};

fn write_workbook(desk: &Desk, rows: &[&str]) {
    write_sheets(desk, &[rows]);
}

/// Writes `book.xlsx` with these sheets of rows of cells. Styles 1 to 5 are `0%`, `# ?/?`, `$0.00`, a date and `00`.
fn write_sheets(desk: &Desk, sheets: &[&[&str]]) {
    let styles = String::from_iter([0, 9, 12, 164, 14, 165].map(|id| format!(r#"<xf numFmtId="{id}"/>"#)));
    let own_formats =
        r#"<numFmt numFmtId="164" formatCode="$0.00"/><numFmt numFmtId="165" formatCode="00"/>"#;
    let link = |id: usize, kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="a{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let (mut links, mut names, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, rows) in sheets.iter().enumerate() {
        links += &link(id, "worksheet", &format!("worksheets/sheet{id}.xml"));
        names += &format!(r#"<sheet name="Sheet {id}" r:id="a{id}"/>"#);
        let rows = String::from_iter(rows.iter().map(|cells| format!("<row>{cells}</row>")));
        parts.push((
            format!("xl/worksheets/sheet{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    parts.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{}</Relationships>", link(0, "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")),
        (
            "xl/styles.xml".into(),
            format!("<styleSheet><numFmts>{own_formats}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"),
        ),
    ]);
    let mut archive = ZipWriter::new(File::create(desk.path("book.xlsx")).unwrap());
    for (name, content) in parts {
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

fn number(value: f64, style: usize) -> String {
    format!(r#"<c s="{style}"><v>{value}</v></c>"#)
}

#[test]
fn cards_may_have_a_sheet_each() {
    let desk = Desk::new();
    write_sheets(&desk, &[&[&(number(7.0, 0) + &number(21.0, 0))], &[&(number(8.0, 0) + &number(9.0, 0))]]);
    assert!(desk.ok("cards --cards book.xlsx --rows 1 --columns 2 --csv").ends_with("\n1,1,7,21\n2,2,8,9\n"));
}

const SWEEP: &str = "sweep hall --config hall.toml --games 2 --seed 1";

fn hall() -> Desk {
    let desk = Desk::new();
    desk.write("hall.toml", std::fs::read(project("tests/data/hall.toml")).unwrap());
    desk
}

/// The values of these keys in each scenario that is played.
#[track_caller]
fn scenarios(desk: &Desk, options: &str, keys: &[&str]) -> Vec<String> {
    let table = desk.table(&format!("{SWEEP} {options}"));
    let mut played =
        Vec::from_iter(table.0.iter().map(|row| Vec::from_iter(keys.iter().map(|&key| &row[key])).join(" ")));
    played.dedup();
    played
}

#[test]
fn scenarios_come_from_the_first_sheet_with_its_prices_and_percentages() {
    let desk = hall();
    let header = text("costs") + &text("programme.pot.pays");
    let rows = [number(1200.5, 3) + &number(0.07, 1), number(250.0, 3) + &number(0.15, 1)];
    write_sheets(
        &desk,
        &[&[&text("Plans"), &header, &rows[0], &rows[1]], &[&(number(300.0, 0) + &number(30.0, 0))]],
    );
    assert_eq!(
        scenarios(&desk, "--scenarios book.xlsx", &["costs", "programme.pot.pays"]),
        ["1200.5 7%", "250 15%"]
    );
    let told = desk.run(&format!("{SWEEP} --scenarios book.xlsx")).stderr;
    assert!(told.contains("only the first of its 2 sheets"), "{told}");

    write_workbook(&desk, &[&text("costs"), &number(43894.0, 4)]);
    desk.assert_refused(&format!("{SWEEP} --scenarios book.xlsx"), "cell A2 is a date");
}

#[test]
fn scenarios_read_alike_however_a_spreadsheet_saves_them() {
    let desk = hall();
    for table in [
        "Next year;;\n\nPlayers;Costs;Notes\n30;1200,5;dear\n40;3000;\n",
        "players;costs\n30;1.200,50 €\n40;3.000 €\nTotal;4.200,50 €\n",
        "sep=,\nplayers,costs\n30,\"1,200.50\"\n40,\"3,000\"\n",
        "```csv\nplayers, costs\n-, $\n30.0, \"$1,200.50\"\n40, 3.0E+03\n```\n",
        "\tplayers\tcosts\n\t30\t1\u{a0}200,5\n\t40\t3\u{a0}000\n",
    ] {
        desk.write("rows.csv", table);
        assert_eq!(
            scenarios(&desk, "--scenarios rows.csv", &["players", "costs"]),
            ["30 1200.5", "40 3000"],
            "{table}"
        );
    }
    desk.write("rows.csv", "costs\n12,5\n9,75\n");
    assert_eq!(scenarios(&desk, "--scenarios rows.csv", &["costs"]), ["12.5", "9.75"]);
    desk.write("rows.csv", "players;costs\n30;250\n40;1.200\n");
    desk.assert_refused(
        &format!("{SWEEP} --scenarios rows.csv"),
        "line 3: `1.200` is 1.2 to some people and 1200",
    );
}

#[test]
fn a_table_that_a_run_has_kept_is_read_as_it_is_written() {
    let desk = hall();
    let kept =
        "[run.scenarios]\nname = \"gone.csv\"\ntable = \"Players; Costs;\\n30.0;12.50;\\n\\n40;1e3\\n\"\n";
    desk.write("hall.toml", desk.read("hall.toml") + kept);
    assert_eq!(scenarios(&desk, "", &["players", "costs"]), ["30.0 12.50", "40 1e3"]);
}

#[test]
fn a_header_in_capitals_names_the_same_packs() {
    let desk = hall();
    let mut means = Vec::new();
    for key in ["packs.small.price", "PACKS.SMALL.PRICE"] {
        desk.write("rows.csv", format!("{key}\n12.5\n9.75\n"));
        means.push(desk.table(&format!("{SWEEP} --scenarios rows.csv")).column("mean").join(" "));
    }
    assert_eq!(means[0], means[1]);
}
