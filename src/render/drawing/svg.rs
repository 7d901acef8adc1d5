//! Figures as SVG.

use std::fmt;

use super::{Figure, Ink};

/// One SVG element, in units of a cell. Its class is its ink's name in lower case, and a style
/// sheet may give that another `color`.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Figure::Line { points, width, is_dashed, ink } => {
                let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.3},{y:.3}")));
                let dashes = if *is_dashed { r#" stroke-dasharray=".07 .07""# } else { "" };
                write!(
                    f,
                    r#"<polyline {} points="{}" fill="none" stroke="currentColor" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"{dashes}/>"#,
                    colour(*ink),
                    points.join(" "),
                )
            }
            Figure::Square { centre: (x, y), side, ink } => write!(
                f,
                r#"<rect {} x="{:.3}" y="{:.3}" width="{side}" height="{side}" fill="currentColor"/>"#,
                colour(*ink),
                x - side / 2.0,
                y - side / 2.0,
            ),
            Figure::Disc { centre: (x, y), radius, ink } => write!(
                f,
                r#"<circle {} cx="{x:.3}" cy="{y:.3}" r="{radius:.3}" fill="currentColor"/>"#,
                colour(*ink),
            ),
            // Renderers round tiny type badly, so it is set large and scaled down.
            Figure::Label { centre: (x, y), size, text } => write!(
                f,
                r#"<text {} transform="translate({x:.3} {y:.3}) scale({:.4})" y="7.2" font-size="20" text-anchor="middle" fill="currentColor">{}</text>"#,
                colour(Ink::Black),
                size / 20.0,
                quick_xml::escape::partial_escape(text),
            ),
        }
    }
}

fn colour(ink: Ink) -> String {
    let ([red, green, blue], name) = (ink.rgb(), format!("{ink:?}").to_ascii_lowercase());
    format!(r##"class="{name}" color="#{red:02x}{green:02x}{blue:02x}""##)
}
