import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Overview } from "../../api/routes.ts";
import { counted, moment, percent } from "../parts/format.ts";
import { LineChart } from "./line-chart.tsx";

export function Accuracy({ models, notes }: Pick<Overview, "models" | "notes">): ReactNode {
  const scored = models.flatMap(({ accuracy, ...model }) => (accuracy === null ? [] : [{ ...model, accuracy }]));
  const [first, last] = [scored[0], scored.at(-1)];
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>Accuracy over time</h2>
        <Link to="/staff/evaluation">Full evaluation</Link>
      </div>
      {last ? (
        <p>
          <span className="figure">{percent(last.accuracy)}</span>
          <span className="soft">
            of first guesses are right, tested on your {counted(last.examples, "label")}.
            {scored.length === 1 && " A line grows here each time the model learns again."}
          </span>
        </p>
      ) : (
        <p className="soft">There are too few labels to measure it yet. Each item that you review adds one.</p>
      )}
      {last && scored.length > 1 && (
        <LineChart
          summary={`Accuracy went from ${percent(first.accuracy)} to ${percent(last.accuracy)}.`}
          points={scored.map(({ accuracy, examples, createdAt }, at) => ({
            x: at / (scored.length - 1),
            y: accuracy,
            title: `${percent(accuracy)} with ${counted(examples, "label")}, ${moment(createdAt)}`,
          }))}
          ticks={[first, last].map(({ examples, createdAt }) => `${moment(createdAt)}, ${counted(examples, "label")}`)}
        />
      )}
      {notes.map((note) => (
        <p key={note} className="soft small">
          {note}
        </p>
      ))}
    </section>
  );
}
