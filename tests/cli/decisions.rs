//! A search says what to do first, in the reader's words, and advises only what can help.

use super::support::Desk;

fn songs(count: usize) -> String {
    (1..=count).map(|number| format!("Song {number} – Band {number}\n")).collect()
}

#[test]
fn the_first_sentence_of_a_search_is_the_decision() {
    let desk = Desk::new();
    desk.write("songs.txt", songs(60));
    desk.write(
        "pay.toml",
        "preset = '90-ball'\n[awards]\n'Top prize' = { prize = 'line', within = 45, pays = 5 }\n",
    );
    let cards =
        "--ranks 1,2,3,4,5,Storm --vary hand=9,3 --vary cards.Storm.copies=4,1 --vary jump-in=true,false";
    for (search, opening) in [
        ("bingo --vary players=25..40 --target 'P(rounds<=40)>=0.9'".into(), "You need 31 players. Then 90."),
        ("bingo --vary players=40..25 --target 'P(rounds<=40)<0.9'".into(), "Play with 30 players. Then 89."),
        (
            "bingo --words songs.txt --seconds-per-call 30 --vary balls=60..25 --target 'P(minutes<=60)>=90%'".into(),
            "Use 60 songs. Then 100",
        ),
        (
            "bingo --config pay.toml --exact --vary 'awards.Top prize.pays=1..20' --target 'payout~95%'".into(),
            "Let the award Top prize pay 12. Then the table returns 9",
        ),
        (
            format!("shed {cards} --target 'mean(turns)>=1' --games 1k"),
            "Deal 9 cards, put 4 Storms in each suit, and turn on “Jumping in”. Then turns in a game average ",
        ),
    ] {
        let answer = desk.ok(&format!("tune {search} --seed 1"));
        assert!(answer.starts_with(opening), "{search}\n{answer}");
    }
}

#[test]
fn the_turnout_comes_with_the_break_even_and_the_reserve_and_a_report_folds_its_doubts() {
    let desk = Desk::new();
    let search = "tune hall --costs 460 --nights 26 --currency € --vary players=52..62 --target 'P(season_profit>0)>=90%'";
    let answer = desk.ok(&format!("{search} --games 400 --seed 1 --out plan"));
    let lines = Vec::from_iter(answer.lines());
    assert!(
        lines[0].starts_with("You need 5") && lines[0].contains("% of seasons make a profit"),
        "{answer}"
    );
    assert!(lines[1].starts_with("An average night breaks even from about 5"), "{answer}");
    assert!(lines[2].starts_with("A reserve of €"), "{answer}");
    let report = desk.read("plan/report.html");
    let (open, folded) = report.split_once("<details>").unwrap();
    assert!(open.contains(" players a night.</p>") && !open.contains("For comparison"));
    assert!(folded.split_once("</details>").unwrap().0.contains("For comparison"));
}

#[test]
fn advice_names_only_a_change_that_can_help() {
    let desk = Desk::new();
    desk.write("songs.txt", songs(40));
    let music = "tune bingo --words songs.txt --seconds-per-call 30 --games 5k --seed 1";
    let whole_list = desk.run(&format!("{music} --vary balls=25..80 --target 'mean(minutes)~60'"));
    assert!(whole_list.stdout.starts_with("Use 40 songs."), "{}", whole_list.stdout);
    assert!(
        whole_list.stderr.contains("Raise --seconds-per-call, choose a longer list"),
        "{}",
        whole_list.stderr
    );
    assert!(!whole_list.stderr.contains("--vary"), "{}", whole_list.stderr);

    let part = desk.run(&format!("{music} --vary balls=25..35 --target 'mean(minutes)>=60'")).stdout;
    assert!(part.contains("Add values to --vary: “Balls” higher than 35."), "{part}");
    let at_once = desk.ok(&format!("{music} --vary balls=40..25 --target 'mean(minutes)<=60'"));
    assert!(!at_once.contains("add higher values"), "{at_once}");

    // No season makes a profit, so the results cannot show which way to go.
    let flat = "tune hall --costs 5000 --nights 2 --vary players=20..22 --target 'P(season_profit>0)>=90%' --games 50 --seed 1";
    let flat = desk.run(flat).stdout;
    assert!(flat.contains("lower --costs") && !flat.contains("lower than 20"), "{flat}");
}

#[test]
fn a_sweeps_table_shows_what_was_asked_for() {
    let desk = Desk::new();
    let sweep = "sweep hall --nights 2 --vary players=40,60 --games 20 --seed 1";
    let figures_in_a_row = |answer: &str| {
        let row = answer.lines().find(|line| line.trim_start().starts_with("60  ")).unwrap();
        row.split("  ").filter(|cell| !cell.is_empty()).count() - 1
    };
    assert_eq!(figures_in_a_row(&desk.ok(&format!("{sweep} --show 'P(profit>0)'"))), 1);
    assert!((2..=6).contains(&figures_in_a_row(&desk.ok(sweep))));
}

#[test]
fn a_game_of_a_hall_keeps_its_name() {
    let desk = Desk::new();
    desk.write("hall.toml", "[programme]\n\"Father Tom's X\" = { prize = 'x', pays = 100 }\n[packs]\n'Big book' = { cards = 6, price = 10 }\n");
    let hall = "hall --config hall.toml --nights 2 --games 50 --seed 1";
    assert!(
        desk.ok(&format!("{hall} --show 'mean(paid_father_toms_x)' --out night")).contains("Father Tom's X")
    );
    desk.ok("hall --config night/run.toml --out again");
    desk.assert_same_files("night", "again");
    let search = "--vary \"programme.Father Tom's X.pays=100..900:400\" --maximise 'mean(paid)'";
    assert!(desk.ok(&format!("tune {hall} {search}")).starts_with("Let the game Father Tom's X pay 900."));
}
