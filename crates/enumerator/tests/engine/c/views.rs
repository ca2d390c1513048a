//! Values show by their C types.

use super::program;
use crate::support::compile;

const DATA: &str = "
enum colour { RED, GREEN } colour = GREEN;
struct node { int value; struct node *next; } *head;
char letter = 'a', name[8] = \"ab\";
unsigned char byte = 200;
float half = 0.5;
int items[3] = {1, 2}, *second = &items[1];
pthread_mutex_t lock;
int main(void) {
    int unset, *freed = malloc(4);
    free(freed);
    head = malloc(sizeof *head), *head = (struct node){7};
    pthread_mutex_lock(&lock);
    printf(\"%d %d %s %d %f %d\\n\", colour, letter, name, byte, half, *second);
}";

#[test]
fn variables_and_watches() {
    let mut model = compile(&program(DATA));
    let steps = model.run(0, 100).steps;
    let printing = steps.iter().find(|step| step.label.to_string().starts_with("write")).unwrap().from;
    let view = model.state(printing).unwrap().view;
    let variables = view.processes[0].globals.iter().chain(&view.threads[0].frames[0].locals);
    let shown: Vec<_> = variables.map(|it| format!("{} = {}", it.name, it.text)).collect();
    let expected = [
        "colour = GREEN",
        "head = → {value = 7, next = NULL}",
        "letter = 'a'",
        "name = \"ab\"",
        "byte = 200",
        "half = 0.5",
        "items = {1, 2, 0}",
        "second = &items[1]",
        "lock = <held by t1>",
        "unset = ?",
        "freed = <freed>",
    ];
    assert_eq!(shown, expected);
    let watched =
        serde_json::to_string(&model.evaluate("head->value * items[1] + *second", &[printing]).unwrap()).unwrap();
    assert!(watched.contains("\"16\""), "{watched}");
}
