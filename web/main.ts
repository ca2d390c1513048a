import { siteHost } from './engine/site-host.ts';
import { mountPage } from './page/page.ts';

const { library } = mountPage(siteHost());
void library.resume();
