// Every lesson's task fails as it is handed out, and passes with its solution. tests/tasks/ has other answers.
import { check, step } from '../../../dist/lib/node.js';
import { examples } from '../playground.js';
import { expect, test } from './fixtures.js';

const SOLVERS = {
  async predict({ app, course }, source, options) {
    const { outputs } = await check(source, options);
    await app.press('Start the task');
    await course.predict(outputs.slice(1).join('\n'));
    await expect(course.task.locator('tr', { hasText: 'Missed' })).toContainText(outputs[0]);
    await expect(course.solved).toHaveCount(0);
    await course.predict(outputs.join('\n'));
  },

  async schedule({ app, course }, source, options, task) {
    const { trace } = (await check(source, options)).findings.find(({ kind }) => kind === task.expect);
    const choices = [];
    for (const [at, label] of trace.entries()) {
      choices.push((await step(source, trace.slice(0, at), options)).choices.indexOf(label));
    }
    await app.press('Start the task');
    await expect(course.task).toContainText('Pick each step');
    await course.schedule(choices);
    await expect(course.solved).toContainText(`You took ${trace.length} steps, and no way is shorter`);
  },

  async fix({ app, course }) {
    await app.press('Check all paths');
    await app.expectVerdict('findings');
    await course.task.getByText('Solution', { exact: true }).click();
    await app.press('Put it in the editor');
  },
};

for (const { id, source, task } of examples) {
  test(`${task.kind}: ${id}`, async ({ app, course }) => {
    const define = Object.fromEntries(task.define ? task.define.split(' ').map((pair) => pair.split('=')) : []);
    await course.open(id);
    await expect(course.solved).toHaveCount(0);
    await SOLVERS[task.kind]({ app, course }, task.source ?? source, { define }, task);
    await expect(course.solved).toBeVisible();
  });
}
