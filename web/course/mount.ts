import type { Page } from '../page/page.ts';
import { Course } from './course.ts';
import { Tour } from './tour.ts';

const LAYOUT = `
  @media (min-width: 800px) {
    main { display: flex; }
    tessera-playground { flex: 1; min-width: 0; }
  }`;

/** Adds the course's panel and the tour to the page. */
export function mountCourse(page: Page, offersTour: boolean): void {
  const { session, library, playground } = page;
  const course = Object.assign(new Course(), { session, page });
  const tour = Object.assign(new Tour(), { session, library, playground, slot: 'header' });
  tour.isOffered &&= offersTour;
  course.addEventListener('tour', () => {
    course.close();
    void tour.start();
  });
  document.head.append(Object.assign(document.createElement('style'), { textContent: LAYOUT }));
  playground.before(course);
  playground.append(tour);
}
