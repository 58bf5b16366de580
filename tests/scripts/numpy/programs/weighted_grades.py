from dataclasses import dataclass, field

import numpy as np


@dataclass
class Course:
    name: str
    marks: np.ndarray = field(default_factory=lambda: np.zeros(3))


courses = [Course("maths", np.array([71, 88.5, 93])), Course("art")]
print(courses)
print([np.average(course.marks, weights=[0.2, 0.3, 0.5]) for course in courses])
