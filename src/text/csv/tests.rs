use super::*;
use crate::text::Source;

fn read(text: &str) -> Result<(Vec<String>, Vec<Vec<f64>>), String> {
    let numbers = |table: Table| {
        let rows = table.rows.iter().map(|row| row.iter().map(|cell| table.number(cell)).collect());
        Ok((table.header.iter().map(|cell| cell.text.to_string()).collect(), rows.collect::<Parsed<_>>()?))
    };
    Table::parse(text).and_then(numbers).map_err(|problem| Source { name: "t.csv", text }.error(problem).to_string())
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_numbers() {
    let expected = (vec!["speed".into(), "turn".into()], vec![vec![1234.5, -0.25], vec![1.125, 1.0]]);
    for text in [
        "speed,turn\n1234.5,-0.25\n1.125,1",
        "speed;turn\r\n1234,5;-0,25\r\n1,125;1\r\n",
        "Laps, second try;;\r\n;;\r\nspeed;turn;\r\n1.234,5;\u{2212}25 %;\r\n;;\r\n\r\n1,125;TRUE;\r\n;;\r\n",
        "Laps\nExported,2024-05-01\n\nspeed,turn\n\"1,234.5\",(0.25)\n1.125,100%\n",
        "sep=|\nspeed|turn\n1'234.5|-.25\n1.125|+1",
        "\tspeed\tturn\r\t1\u{A0}234,5\t-2,5E-01\r\t1,125\t1\r",
        "# speed, turn\n 1234.5 , -0.25\n# a pause\n 1.125 , 1\n",
        "\"speed\",\"turn\"\n\"1234,5\",\"-0,25\"\n\"1,125\",\"1\"\n",
        "speed,turn,notes\n#7,8\n1234.5,-0.25,\n1.125,1,\n",
        "speed   turn\n1234.5  -0.25 \n 1.125  1\n",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text:?}");
    }
    assert_eq!(read("My laps\n1,2,3\n4,5,6\n"), Ok((vec![], vec![vec![1.0, 2.0, 3.0], vec![4.0, 5.0, 6.0]])));
}

#[test]
fn a_bad_table_is_an_error_that_names_the_place() {
    for (text, words) in [
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "t.csv:3:1: this row has 2 cells, but the header has 3"),
        ("a,b,c\n1,2\n3,4,5\n6,7,8\n", "t.csv:2:1: this row has 2 cells"),
        ("a,b\n1,5,2\n3,5,4\n", "if commas are decimal marks"),
        ("1,2\n3,4,5\n", "t.csv:2:1: this row has 3 cells, but the first row has 2"),
        ("a,b,c\n1,,3\n4,5,6\n", "t.csv:2:3: this cell is empty"),
        ("a,b\n1,2\n3,4 m\n", "t.csv:3:3: expected a number"),
        ("a,b\n1,2\n#DIV/0!,4\n", "t.csv:3:1: expected a number"),
        ("a,b\n#N/A,2\n3,4\n", "t.csv:2:1: expected a number"),
        ("a,b\n1,2\nnan,4\n", "t.csv:3:1: expected a number"),
        ("a,b\n\"1,234\",2\n", "`1,234` could be 1234 or 1.234"),
        ("a;b\n1.234;2\n", "`1.234` could be 1.234 or 1234"),
        ("a,b\n1,\"2\n", "t.csv:2:3: this quote is never closed"),
        ("a,b\n", "no rows"),
        ("", "no rows"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn written_rows_read_back() {
    let mut text = String::new();
    write_row(&mut text, ["a, \"b\"", "c;d"]);
    write_row(&mut text, [1.234, -5e-9]);
    assert_eq!(read(&text), Ok((vec!["a, \"b\"".into(), "c;d".into()], vec![vec![1.234, -5e-9]])));
}
