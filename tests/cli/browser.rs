//! The pages, in a real browser.

use crate::support::Desk;

/// Adds a script that reports on the page, and returns what it finds and what the console says.
fn inspect(desk: &Desk, page: &str, script: &str) -> String {
    // Any request for something outside the page breaks this policy, and so shows on the console.
    let policy = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">"#;
    let probe = format!(
        "<script>const all = query => [...document.querySelectorAll(query)]; document.body.dataset.found = {script};</script>"
    );
    desk.write("probed.html", desk.read(page).replacen("<meta", &format!("{policy}<meta"), 1) + &probe);
    let ran = desk.shell(
        "[ $(id -u) = 0 ] && root=--no-sandbox || true
        chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --user-data-dir=profile $root --enable-logging=stderr --dump-dom probed.html",
    );
    assert!(ran.status == Some(0) && !ran.stderr.contains(":CONSOLE"), "{page}: {}", ran.stderr);
    ran.stdout.split_once("data-found=\"").unwrap().1.split_once('"').unwrap().0.into()
}

#[test]
#[ignore = "needs Chromium"]
fn every_kind_of_report_loads_cleanly_with_its_charts() {
    let desk = Desk::new();
    for (run, charts) in [
        ("shed --games 20k --seed 1", "5"),
        ("odds", "2"),
        ("sweep bingo --vary players=2..9 --games 5k --seed 1", "2"),
        ("sweep bingo --vary players=1..12 --vary rows=1..12 --games 1k --seed 1", "2"),
        ("tune bingo --vary players=1..50 --target 'P(rounds<=40)>=0.9' --seed 1", "1"),
        ("compare shed --variant '<img src=x>: stacking=none' --games 20k --seed 1", "5"),
    ] {
        desk.ok(&format!("{run} --out run --force"));
        let drawn = "all('figure svg').filter(chart => chart.getBBox().width > 100 && chart.querySelector('.bar, .line')).length";
        assert_eq!(inspect(&desk, "run/report.html", drawn), charts, "{run}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_word_fits_its_cell_and_every_page_its_paper() {
    let desk = Desk::with("cards");
    for settings in [
        "--preset 75-ball",
        "--preset 90-ball",
        "--rows 9 --columns 10",
        "--words songs.txt",
        "--words songs.txt --rows 3 --columns 3",
    ] {
        desk.ok(&format!("cards {settings} --players 13 --title 'The twenty-fifth summer fair of the village hall' --seed 1 --out run --force"));
        let spills = "all('.cells p, header').filter(cell => cell.scrollHeight > cell.clientHeight + 1 || cell.scrollWidth > cell.clientWidth + 1).length";
        // 252 mm, and the margins that a screen shows.
        let too_long = "all('.page').filter(page => page.offsetHeight > 277 / 25.4 * 96).length";
        assert_eq!(
            inspect(&desk, "run/cards.html", &format!("[all('.card').length, {spills}, {too_long}]")),
            "13,0,0",
            "{settings}"
        );
    }
}
