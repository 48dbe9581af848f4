//! Settings from the file and from the environment, and what is said of wrong ones.

use super::*;

fn problem(text: &str) -> (usize, String) {
    file::parse(text).unwrap_err()
}

fn with_variables(text: &str, variables: &[(&str, &str)]) -> Result<Config, String> {
    environment::apply(file::parse(text).unwrap(), variables.iter().map(|&(name, value)| (name.into(), value.into())))
}

#[test]
fn the_template_shows_every_key_at_its_default() {
    let settings: Vec<_> = TEMPLATE.lines().filter(|line| line.contains(" = ")).map(|line| &line[2..]).collect();

    assert_eq!(settings.len(), Config::default().to_redacted_map().len());
    assert_eq!(file::parse(&settings.join("\n")), Ok(Config::default()));
}

#[test]
fn a_problem_is_named_with_its_line_and_never_with_a_secret() {
    assert_eq!(problem("\n\nmax-player = 3"), (3, "unknown key `max-player`; the nearest is `max_players`".into()));
    assert_eq!(
        problem("name = 'x'\nmax_players = 0").1,
        "`max_players` must be a whole number from 1 to 16384, and is 0"
    );
    assert_eq!(problem("allow_list = yes").1, "`allow_list` must be true or false");
    assert_eq!(problem("motd = 'a'\nmotd = 'b'"), (2, "`motd` is set on an earlier line too".into()));
    let leaky = ["password = 8675309", "password = x8675309", "password = \"8675309", "pasword = '8675309'"];
    for leaky in leaky.into_iter().chain(["webhook_chat = 'example.org/8675309'"]) {
        let (line, problem) = problem(&format!("#\n{leaky}"));
        assert!(line == 2 && !problem.contains("8675309"), "{line} {problem}");
    }
    let secrets = file::parse("password = '8675309'\nwebhook_chat = 'https://example.org/8675309'").unwrap();
    assert!(!format!("{secrets:?}").contains("8675309"));
}

#[test]
fn a_quoted_number_and_an_invisible_character_are_named_in_either_source() {
    let variable = |name, value| with_variables("", &[(name, value)]).unwrap_err();

    for (problem, expected) in [
        (
            problem("max_players = \"8\"").1,
            "`max_players` must be a whole number from 1 to 16384, without quotes, and is \"8\"",
        ),
        (problem("max_players =\u{a0}8").1, "invisible character U+00A0"),
        (problem("max_players\u{200b} = 8").1, "invisible character U+200B"),
        (problem("difficulty = 'hard\u{200b}'").1, "invisible character U+200B"),
        (
            variable("HOLLOW_MAX_PLAYERS", "\"8\""),
            "HOLLOW_MAX_PLAYERS in the environment must be a whole number from 1 to 16384, without quotes",
        ),
        (variable("HOLLOW_MAX_PLAYERS", "8\u{feff}"), "invisible character U+FEFF"),
        (variable("HOLLOW_PUBLIC_MAP", "yes"), "must be true or false, and is yes"),
        (variable("HOLLOW_WEBHOOK_CHAT", "https://a.test/\u{2060}"), "invisible character U+2060"),
    ] {
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn every_key_can_be_set_in_the_environment_which_wins_over_the_file() {
    let text = include_str!("../../../../promises/server.toml");
    let table: toml::Table = text.parse().unwrap();
    // As from a file of variables that was saved on Windows.
    let value = |value: &toml::Value| value.as_str().map_or(value.to_string(), String::from) + "\r";
    let variables = table.iter().map(|(key, given)| (environment::variable_name(key).into(), value(given).into()));

    assert_eq!(environment::apply(file::parse("max_players = 1").unwrap(), variables), Ok(file::parse(text).unwrap()));
    assert_eq!(with_variables("password = 'kept'", &[("HOLLOW_PASSWORD", "")]).unwrap().password(), Some("kept"));
    assert_eq!(with_variables("password_file = 'old'", &[("HOLLOW_PASSWORD", "new")]).unwrap().password_file, "");
}

#[test]
fn only_a_variable_that_is_nearly_a_setting_is_warned_of() {
    let names = ["HOLLOW_MAX_PLAYER", "HOLLOW_MAX_PLAYERS", "HOLLOW_SERVICE_HOST", "PATH"];

    assert_eq!(
        environment::near_misses(names.into_iter().map(Into::into)),
        ["HOLLOW_MAX_PLAYER in the environment is no setting; the nearest is HOLLOW_MAX_PLAYERS"]
    );
}
