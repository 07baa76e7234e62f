import type { Address } from '../address.js';
import { linkTo } from '../navigation.js';
import { Filter } from '../parts/filter.js';
import { counted } from '../parts/format.js';
import { ItemRow, Remainder } from '../parts/lists.js';
import { Notice, Page, Pending } from '../parts/page.js';
import { useView } from '../session.js';

export function RoutesPage({ options: { filter = '' } }: Address) {
  const view = useView('routes', { filter });
  const { data } = view;
  return (
    <Page trail={[{ label: 'Routes' }]} controls={<Filter noun="routes" value={filter} />}>
      {!data ? (
        <Pending {...view} />
      ) : data.total === 0 ? (
        <Notice title="No routes">
          {filter ? 'None matches the filter.' : 'No HTTP route of a supported framework was found.'}
        </Notice>
      ) : (
        <div class="sheet">
          <table>
            <thead>
              <tr>
                <th>Route</th>
                <th>Handler</th>
                <th>Fetched by</th>
              </tr>
            </thead>
            <tbody>
              {data.items.map(({ id, method, path, handlers, fetchingFiles }) => (
                <tr>
                  <td>
                    <a class="route" href={linkTo('symbol', id)}>
                      <span class="method" data-method={method}>
                        {method}
                      </span>{' '}
                      {path}
                    </a>
                  </td>
                  <td>
                    {handlers.map((handler) => (
                      <ItemRow item={handler} />
                    ))}
                  </td>
                  <td>{fetchingFiles > 0 && counted(fetchingFiles, 'file')}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <Remainder list={data} />
        </div>
      )}
    </Page>
  );
}
