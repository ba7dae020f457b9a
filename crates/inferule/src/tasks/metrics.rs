//! Measures of a ranking.
//!
//! Rows with one score are accepted together, at the precision after the last of them, so their
//! order in the file never counts.

use rand::SeedableRng;
use rand::seq::SliceRandom;

/// The number of subsets that Han & Sun average over.
const SUBSETS: usize = 30;

/// A row's score, and whether it is true.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Scored {
    pub score: f64,
    pub label: bool,
}

/// Each is absent where the rows do not define it, as when none is true.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// The mean of average precision over 30 seeded, disjoint subsets, of those with a true row.
    pub map: Option<f64>,
    /// Half the width of MAP's 95% confidence interval, by Student's t.
    pub map_margin: Option<f64>,
    /// The mean precision at the true rows.
    pub average_precision: Option<f64>,
    /// The chance that a true row outranks a false one, with ties counted as half.
    pub roc_area: Option<f64>,
    /// The part of average precision that is gained at a precision of 0.5 or more.
    pub area_at_half_precision: Option<f64>,
}

impl Metrics {
    /// Measures rows in their file's order, which with the seed decides the subsets.
    ///
    /// ```
    /// use inferule::tasks::metrics::{Metrics, Scored};
    ///
    /// let rows = [(0.9, false), (0.8, true)].map(|(score, label)| Scored { score, label });
    /// assert_eq!(Metrics::of(&rows).average_precision, Some(0.5));
    /// ```
    pub fn of(rows: &[Scored]) -> Metrics {
        let mut shuffled = rows.to_vec();
        shuffled.shuffle(&mut rand_pcg::Pcg64Mcg::seed_from_u64(0));
        let subset = |first| Vec::from_iter(shuffled.iter().copied().skip(first).step_by(SUBSETS));
        let precisions: Vec<f64> =
            (0..SUBSETS).filter_map(|first| Curve::of(&subset(first)).area_from(0.0)).collect();
        let count = precisions.len() as f64;
        let map = precisions.iter().sum::<f64>() / count;
        let variance = precisions.iter().map(|precision| (precision - map).powi(2)).sum::<f64>()
            / (count - 1.0);

        let curve = Curve::of(rows);
        Metrics {
            map: (count > 0.0).then_some(map),
            map_margin: (count > 1.0)
                .then(|| STUDENT_T[precisions.len() - 2] * (variance / count).sqrt()),
            average_precision: curve.area_from(0.0),
            roc_area: curve.roc_area(),
            area_at_half_precision: curve.area_from(0.5),
        }
    }
}

/// The 97.5th percentile of Student's t, for 1 to 29 degrees of freedom.
const STUDENT_T: [f64; SUBSETS - 1] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160,
    2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086, 2.080, 2.074, 2.069, 2.064, 2.060, 2.056,
    2.052, 2.048, 2.045,
];

/// The rows accepted as the threshold falls, starting from none.
struct Curve(Vec<Accepted>);

#[derive(Clone, Copy, Default)]
struct Accepted {
    right: f64,
    wrong: f64,
}

impl Curve {
    fn of(rows: &[Scored]) -> Curve {
        let mut rows = rows.to_vec();
        rows.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut so_far = Accepted::default();
        let mut points = vec![so_far];
        for tie in rows.chunk_by(|a, b| a.score == b.score) {
            let right = tie.iter().filter(|row| row.label).count();
            so_far.right += right as f64;
            so_far.wrong += (tie.len() - right) as f64;
            points.push(so_far);
        }
        Curve(points)
    }

    fn total(&self) -> Accepted {
        self.0[self.0.len() - 1]
    }

    /// The area under the precision-recall steps that reach `least_precision`.
    fn area_from(&self, least_precision: f64) -> Option<f64> {
        let area = |&[before, after]: &[Accepted; 2]| {
            let precision = after.right / (after.right + after.wrong);
            if precision >= least_precision {
                (after.right - before.right) * precision
            } else {
                0.0
            }
        };
        (self.total().right > 0.0)
            .then(|| self.0.array_windows().map(area).sum::<f64>() / self.total().right)
    }

    fn roc_area(&self) -> Option<f64> {
        let area = |&[before, after]: &[Accepted; 2]| {
            (after.wrong - before.wrong) * (before.right + after.right) / 2.0
        };
        let pairs = self.total().right * self.total().wrong;
        (pairs > 0.0).then(|| self.0.array_windows().map(area).sum::<f64>() / pairs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn metrics(rows: impl IntoIterator<Item = (f64, bool)>) -> Metrics {
        Metrics::of(&Vec::from_iter(rows.into_iter().map(|(score, label)| Scored { score, label })))
    }

    fn assert_close(found: Option<f64>, expected: f64) {
        assert!((found.unwrap() - expected).abs() < 1e-9, "{found:?} is not {expected}");
    }

    #[test]
    fn a_ranking_worked_by_hand() {
        let found = metrics([
            (6.0, true),
            (5.0, false),
            (4.0, true),
            (3.0, false),
            (2.0, false),
            (1.0, false),
            (0.0, true),
        ]);
        assert_close(found.average_precision, (1.0 + 2.0 / 3.0 + 3.0 / 7.0) / 3.0);
        assert_close(found.area_at_half_precision, (1.0 + 2.0 / 3.0) / 3.0);
        assert_close(found.roc_area, (4.0 + 3.0) / 12.0);
    }

    #[test]
    fn one_score_for_all_earns_only_the_share_of_true_rows() {
        let found = metrics((0..3000).map(|row| (0.0, row < 750)));
        assert_close(found.average_precision, 0.25);
        assert_close(found.map, 0.25);
        assert_close(found.roc_area, 0.5);
        assert_close(found.area_at_half_precision, 0.0);
        // A subset's share of true rows varies by √(.25 · .75 / 100), and there are 30 subsets.
        assert!((0.01..0.022).contains(&found.map_margin.unwrap()));
    }

    #[test]
    fn without_a_true_row_nothing_is_made_up() {
        let found = metrics([(1.0, false)]);
        assert_eq!(
            [found.map, found.map_margin, found.average_precision, found.roc_area],
            [None; 4]
        );
    }
}
