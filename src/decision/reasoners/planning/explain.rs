//! Puts a plan into words, or traces the lack of one back to the conditions that nothing could meet.

use super::{Impasse, MAX_LENGTH, Planner, Record};
use crate::decision::reasoners::brief;

impl Planner {
    pub(in crate::decision::reasoners) fn explain(&self, words: &[u64]) -> String {
        let Record { failed, plan, impasse } = Record::load(&words[self.record.word..][..Record::WORDS]);
        let mut lines = Vec::new();
        if let Some(plan) = plan {
            let steps = Vec::from_iter(plan.steps().map(|step| &*self.steps[step].name)).join(", ");
            lines.push(format!(
                "plan for `{}`, at a cost of {}: {steps}",
                self.goals[plan.goal].name,
                brief(plan.cost)
            ));
        }
        if let Some(impasse) = impasse {
            self.explain_impasse(impasse, failed, &mut lines);
        }
        if lines.is_empty() {
            lines.push("no goal is being planned for".into());
        }
        let failures = self.steps.iter().enumerate().filter(|(index, _)| failed >> index & 1 == 1);
        lines.extend(failures.map(|(_, step)| format!("`{}` failed, and is left out", step.name)));
        lines.join("\n") + "\n"
    }

    fn explain_impasse(&self, Impasse { goal, met, is_cut_short }: Impasse, failed: u64, lines: &mut Vec<String>) {
        let (goal, is_unmet) = (&self.goals[goal], |need: &usize| met >> need & 1 == 0);
        let mut unmet = Vec::from_iter(goal.needs.clone().filter(is_unmet));
        let quoted = |needs: &[usize]| {
            Vec::from_iter(needs.iter().map(|&need| format!("`{}`", self.needs[need].text))).join(" and ")
        };
        lines.push(match &unmet[..] {
            [] => format!("no plan for `{}`: its conditions never hold together", goal.name),
            needs => format!("no plan for `{}`: {} cannot be met", goal.name, quoted(needs)),
        });
        let mut told = failed;
        while let Some(need) = unmet.pop() {
            let need = &self.needs[need];
            let mut helpers =
                self.steps.iter().enumerate().filter(|(_, it)| it.writes & need.condition.inputs != 0).peekable();
            if helpers.peek().is_none() {
                lines.push(format!("no step changes `{}`", need.text));
            }
            for (index, step) in helpers {
                let lacking = Vec::from_iter(step.needs.clone().filter(is_unmet));
                if told >> index & 1 == 0 && !lacking.is_empty() {
                    lines.push(format!("`{}` needs {}", step.name, quoted(&lacking)));
                    unmet.extend(lacking);
                }
                told |= 1 << index;
            }
        }
        if is_cut_short {
            lines.push(format!("the search was cut short at {} states, or at {MAX_LENGTH} steps", self.budget));
        }
    }
}
