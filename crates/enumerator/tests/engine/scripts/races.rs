use tessera_enumerator::findings::Kind::Race;

use super::finds;

fn beside_append(statement: &str) -> String {
    format!(
        "first, second = [], []
nested = {{'key': [second]}}
def work():
    own, shared = [], second
    {statement}
threading.Thread(target=work).start()
second.append(1)"
    )
}

#[test]
fn every_collection_that_an_operation_reads_can_race() {
    let statements = [
        "first.extend(shared)",
        "first + shared",
        "first[:] = shared",
        "own[:] = shared",
        "first == shared",
        "print(nested)",
        "f'{nested}'",
        "repr([first, shared])",
        "repr([0] * 300 + [shared])",
        "own.extend(iter(shared))",
        "sum([first, shared], [])",
    ];
    statements.iter().for_each(|statement| _ = finds(&beside_append(statement), &[Race]));
}

#[test]
fn holding_a_collection_is_not_reading_it() {
    for statement in
        ["first.append(shared)", "[shared] + [1]", "first.extend([shared])", "list([shared])", "len(nested)"]
    {
        finds(&beside_append(statement), &[]);
    }
}

#[test]
fn a_slice_gets_the_value_before_or_after() {
    assert_eq!(finds(&beside_append("print(0); own[:] = shared; print(own)"), &[Race]), ["0\n[1]\n", "0\n[]\n"]);
}
