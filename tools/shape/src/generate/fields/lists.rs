//! Writes a list of numbers.

use super::FieldWriter;
use crate::ast::List;
use crate::error::Place;
use crate::generate::chooser::ValueKind;
use crate::generate::failure::Failure;
use crate::generate::list::arrange;
use crate::position::Position;
use crate::variables::INDEX;

impl FieldWriter<'_> {
    pub fn list(
        &mut self,
        place: Place,
        list: &List,
        template: &[i128],
    ) -> Result<Vec<i128>, Failure> {
        let count = self.count(place, &list.length)?;
        self.output.reserve(place, count)?;
        self.solver.variables.begin_list(list.id);
        let outer_index = self.solver.variables[INDEX];
        let numbers = self.elements(place, list, count, template);
        self.solver.variables[INDEX] = outer_index;
        let numbers = numbers?;
        self.take_whole(place, list.id, &numbers)?;
        for &number in &numbers {
            self.write_value(number, &list.domain);
        }
        Ok(numbers)
    }

    /// This overwrites the variable `index`.
    fn elements(
        &mut self,
        place: Place,
        list: &List,
        count: i128,
        template: &[i128],
    ) -> Result<Vec<i128>, Failure> {
        let stuck = Failure::Stuck(place);
        let domain = &list.domain;
        self.proposer.chooser.begin_sequence();
        let mut cursor = self.proposer.edit_for(list.id, &self.solver.variables);
        let mut numbers = Vec::with_capacity(count as usize);
        for index in 0..count {
            self.solver.variables[INDEX] = index + 1;
            let variables = &self.solver.variables;
            let span = domain.span(variables).ok_or(stuck)?;
            let request = self.request(place, ValueKind::Number, span, Position { index, count });
            let given = self.proposer.edited(cursor).or(template.get(index as usize).copied());
            let proposal = given.unwrap_or_else(|| self.proposer.value(domain, request, variables));
            let number = domain.nearest(span.clamp(proposal), variables).ok_or(stuck)?;
            self.proposer.advance(&mut cursor, number);
            numbers.push(number);
        }
        arrange(
            &mut numbers,
            list.arrangement,
            domain,
            &mut self.solver.variables,
            &mut self.proposer.rng,
        )
        .ok_or(stuck)?;

        let before_items = self.solver.variables.checkpoint();
        for (number, index) in numbers.iter_mut().zip(1..) {
            let groups = self.taken.groups_for_number(list.id, self.shape, &self.solver.variables);
            if !self.taken.is_free(&groups, *number) {
                self.solver.variables[INDEX] = index;
                let span = domain.span(&self.solver.variables).ok_or(stuck)?;
                let free = self.taken.nearest_free(
                    &groups,
                    *number,
                    span,
                    domain,
                    &mut self.solver,
                    |_, _| true,
                );
                *number = free.ok_or(Failure::Duplicate(place))?;
            }
            self.taken.take(&groups, *number);
            self.solver.variables.push(list.id, *number);
        }

        // A number that was moved to a free value may have passed others.
        if list.arrangement.order.is_some_and(|order| !order.holds(&numbers)) {
            let variables = &mut self.solver.variables;
            arrange(&mut numbers, list.arrangement, domain, variables, &mut self.proposer.rng)
                .ok_or(stuck)?;
            variables.roll_back(&before_items);
            for &number in &numbers {
                variables.push(list.id, number);
            }
        }
        Ok(numbers)
    }
}
